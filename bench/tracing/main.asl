// Buys n parts from a store. It is run with --trace, so every goal, plan, belief and message is
// written down. Not for Jason.
spent(0).
!start.

+!start : n(N) <- !buy(N, 1).

+!buy(0, H) : spent(S) <- .print("hash ", H, " spent ", S); .stopMAS.
+!buy(I, H)
   <- Part = (H + I) mod 50;
      .send(store, askOne, quote(Part, _), quote(_, Price));
      !decide(Part, Price);
      !buy(I - 1, (H * 31 + Price) mod 1000003).

+!decide(Part, Price) : Price > 90 <- -+too_dear(Part).
+!decide(Part, Price) : spent(S) <- -+spent(S + Price); .send(store, achieve, deliver(Part)).
