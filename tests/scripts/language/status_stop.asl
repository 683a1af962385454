// `.stopMAS` gives the status, whatever has failed before.
!fails. !main.

+!fails <- !unplanned.
+!main <- .wait(10); .stopMAS(100, 7); .print(still_running); .wait(200); .print(unreached).

// expect-status: 7
// expect-error: no relevant plan: +!unplanned

// expect: still_running
