belief level(N: int) key none shared.
desire drain when level(3).
!main.
+!main <- .wait(level(2)); .print("the wait ends").
+level(1)[source(_)] <- .print("the plan runs").
+!drain <- .print("the desire arises").
