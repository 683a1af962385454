// The callers go on with a handler that succeeds, and fail with one that fails.
desire fetch(X).
!main.
+!main <- (!ask(soft) |&| !ask(soft)); (!ask(hard) |&| !ask(hard)).
+!ask(X) <- !fetch(X); .print("goes on").
-!ask(_)[error(worse)] <- .print(worse).
+!fetch(_) <- .wait(1s); .fail.
-!fetch(soft) <- .print("handled").
-!fetch(hard) <- .print("not handled"); .fail(error(worse)).
// expect: handled
// expect: goes on
// expect: goes on
// expect: not handled
// expect: worse
// expect: worse
