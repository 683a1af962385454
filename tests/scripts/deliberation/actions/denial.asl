action wipe approval retry 2.
desire clean.
+!script::wipe <- .print("WRONG: it was sent").
!clean.
+!clean <- wipe.
+!clean <- .print("WRONG: another plan").
-!clean[error(E)] <- .print(E).  // expect: denied
+approval(Id, _) <- .deny(Id).
