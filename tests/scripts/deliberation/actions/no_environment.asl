action ring ensures rung.
!main.
+!main <- ring.
-!main[error(E)] : not rung <- .print(E).  // expect: action_failed
