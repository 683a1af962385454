// An agent is told when it runs out of work, and when it has some again.
!main.

+!main <- .print(start); .wait(300); .print(end).
+jag_sleeping <- .print(sleeping).
+jag_awaking <- .print(awaking).

// expect: start
// expect: sleeping
// expect: end
// expect: awaking
// expect: sleeping
