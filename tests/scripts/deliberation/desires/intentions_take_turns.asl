// Priority does not starve a running intention.
desire spin when true priority 9.
desire other when true.
+!spin <- while (not done) { true }; .print("spun").
+!other <- .print("other"); +done.
// expect: other
// expect: spun
