+normFailure(Failure) <- .print(Failure).
+formationStatus(Status) <- .print("formation ", Status).
