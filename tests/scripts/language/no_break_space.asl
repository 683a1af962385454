!go.
+!go <- .print("a b").
// expect: a b
