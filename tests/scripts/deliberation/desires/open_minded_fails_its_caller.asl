{ include("../lib/at.asl") }
desire open when wanted commitment open_minded.
wanted.
!main. !change.
+!main <- !open.
+!change <- .wait(1s); -wanted.
+!open <- .wait(2s); .print("WRONG").
-!main[error(E)] <- !at(E).  // expect: dropped at 1
