// A goal that calls itself last replaces its frame.
!main.

+!main <-
  !count(3, R); .print(R);
  !nested(3);
  !in_if(3);
  !even(2);
  !falls(2);
  !annotated(2)[k].

+!count(0, done) <- .findall(N, .intend(count(N, _)), Ns); .print(Ns).
+!count(N, R) <- !count(N - 1, R).
+!nested(0) <- .findall(N, .intend(nested(N)), Ns); .print(Ns).
+!nested(N) <- !nested(N - 1); N > 0.
+!in_if(N) <- if (N > 0) { !in_if(N - 1) } else { .print(.count(.intend(in_if(_)))) }.
+!even(0) <- .findall(G, .intend(G), Gs); .print(.length(Gs)).
+!even(N) <- !odd(N - 1).
+!odd(N) <- !even(N - 1).
+!falls(N) <- N > 0; !falls(N - 1).
-!falls(N) <- .print(failed, N).
+!annotated(0)[|Notes] <- .print(Notes).
+!annotated(N) <- !annotated(N - 1).

// expect: [0]
// expect: done
// expect: [0,1,2,3]
// expect: 1
// expect: 4
// expect: failed0
// expect: [source(self)]
