belief total(N: int) key none shared.
belief turn(Who: atom) shared.
total(0).
!main.
+!main <- for (.range(_, 1, 10)) { !increment; .my_name(Me); +turn(Me) };
          Others = .count(turn(_));
          .wait(1s); ?total(N); .print(N, " ", Others).
+!increment : total(N) <- .swap(total(N), total(N + 1)).
-!increment <- !increment.
