balance(10).
own::moves(0).

+!withdraw(Amount) : balance(Before) & own::moves(N)
   <- -+balance(Before - Amount);
      -+own::moves(N + 1);
      !!own::audit;
      if (Amount > Before) { .emit(overdraft); .refuse(["only ", Before, " left"], short(Amount - Before)) }.
+!own::audit <- .print("audit").
+!moves(N) : own::moves(N).
+!blink <- +lit; -lit.
+!who(Agent)[source(Agent)].
+!whisper(To) <- .emit(To, psst); +secret[to(To)].
+!broken <- +half_done; .nth(3, [], _).
@[variadic] +!sum([Total|Numbers]) <- Total = math.sum(Numbers).
