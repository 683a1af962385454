// One belief and one plan, and nothing to do.
mood(calm).
+!wake : mood(M) <- .print(M).
