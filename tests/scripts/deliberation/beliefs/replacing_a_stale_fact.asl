// The stale fact has had its `-` event already.
belief level(N: int) key none stale_after 5s.
!main.
+!main <- +level(1); .wait(6s); +level(2); .wait(1s); .print(.count(.stale(level(_)))); .stopMAS.
+level(N) <- .print("+", N).
-level(N)[stale] <- .print("stale ", N).
-level(N) <- .print("WRONG: -", N).
// expect: +1
// expect: stale 1
// expect: +2
// expect: 0
