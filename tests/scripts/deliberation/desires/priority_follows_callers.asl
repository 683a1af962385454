// A subgoal loses the priority of a caller that has gone.
desire urgent when alarm priority 9 commitment open_minded.
desire fetch conflicts tidy.
desire tidy when messy priority 5.
alarm.
!slow.
!main.
+!urgent <- !fetch.
+!slow <- !fetch.
+!fetch <- .wait(1h).
+!tidy <- .wait(1min).
+!main <- .wait(1s); +messy; .status(tidy, A); -alarm; .status(tidy, B); .print(A, " ", B); .stopMAS.
// expect: inhibited intended
