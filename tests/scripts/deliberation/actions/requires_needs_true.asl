belief busy stale_after 1s.
action reboot requires not busy.
+!script::reboot <- .print("WRONG: it was sent").
busy.
!main.
+!main <- .wait(2s); reboot.
-!main[error(E)] <- .print(E).  // expect: precondition
