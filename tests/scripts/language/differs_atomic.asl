// A suspended atomic intention lets the others run, and shuts them out again once resumed.
!guarded. !main.

@[atomic] +!guarded <- .suspend; .print(resumed); .wait(50); .print(still_alone).
+!main <- .print(others_run); .resume(guarded); .print(last).

// expect: others_run
// expect: resumed
// expect: still_alone
// expect: last
