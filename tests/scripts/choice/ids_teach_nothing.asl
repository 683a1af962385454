// A value that never comes again is no lesson, though its one trial was the rare failure.
desire job(Id, Number) choose_by experience.
@only +!job(_, N) <- N mod 50 > 0.
-!job(_, _).

!main.
+!main
   <- for (.range(N, 1, 100)) { !job(id(N), N) };
      for (.learned(job(_, _), _, Where, S, T, _)) { .print(S, " of ", T, Where) }.
// expect: 98 of 100
