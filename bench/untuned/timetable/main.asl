// Gives each exam the first slot in which none of its students has another.
clashes(E, Slot) :- takes(S, E) & takes(S, Other) & placed(Other, Slot).
!start.

+!start
   <- for (.range(S, 1, 500)) {
        for (.range(K, 1, 4)) { +takes(S, (S * K * K + S div 7 + K) mod 150); }
      }
      +total(0);
      for (.range(Term, 1, 12)) {
        for (.range(I, 0, 149)) { !place((I * 7 + Term * 11) mod 150, 1); }
        .findall(Slot, placed(_, Slot), Slots); ?total(T);
        -+total(T + math.max(Slots) * 1000 + math.sum(Slots));
        .abolish(placed(_, _));
      }
      ?total(Total); .print("total ", Total); .stopMAS.

+!place(E, Slot) : clashes(E, Slot) <- !place(E, Slot + 1).
+!place(E, Slot) <- +placed(E, Slot).
