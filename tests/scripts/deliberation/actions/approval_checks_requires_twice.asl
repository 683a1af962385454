action wipe requires backed_up approval.
+!script::wipe <- .print("WRONG: it was sent").
!main.
+!main <- !try; +backed_up; !try.
+!try <- wipe.
-!try[error(E)] <- .print(E).
+approval(Id, _) <- .print("asked"); -backed_up; .approve(Id).
// expect: precondition
// expect: asked
// expect: precondition
