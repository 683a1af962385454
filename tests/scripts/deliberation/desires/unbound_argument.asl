desire brew(Drink).
!main.
+!main <- Goal = brew(_); !Goal.
+!brew(_) <- .print("WRONG").
-!main[error(E)] <- .print(E).  // expect: wrong_arguments
