// Each order waits its turn. In Jason, one that has other arguments than the first waits for ever.
{ begin sga("+order(N)", "N > 0", serve(N)) }
{ end }
!main.

+!main <- ++order(1); .wait(50); ++order(0); ++order(2); .wait(20); ++order(3).
+!serve(N) <- .print(begin, N); .wait(200); .print(end, N).

// expect: begin1
// expect: end1
// expect: begin2
// expect: end2
// expect: begin3
// expect: end3
