{ include("../lib/at.asl") }
desire job deadline 1s.
!job.
+!job <- !side |&| !side.
+!side <- undo { .print("undone") }; .wait(5s); .print("WRONG").
-!job[error(E)] <- !at(E).
// expect: undone
// expect: undone
// expect: deadline at 1
