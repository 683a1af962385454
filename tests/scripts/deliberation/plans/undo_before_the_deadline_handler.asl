{ include("../lib/at.asl") }
desire job deadline 1s.
!job.
+!job <- undo { .wait(2s); .print("undone") }; .wait(1min).
-!job[error(E)] <- !at(E).
// expect: undone
// expect: deadline at 3
