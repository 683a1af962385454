// `Level` in `achieve` is not the `Level` of `when`.
desire drain(T) when full(T, Level) achieve drained(T, Level).
full(tank, 9).
+!drain(T) <- +drained(T, 0); .print("drained").  // expect: drained
+!drain(_) <- .print("WRONG: not achieved").
