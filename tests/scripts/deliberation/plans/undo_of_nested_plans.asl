!main.
+!main <- undo { .print("outer") }; !inner.
+!inner <- undo { .print("inner") }; .fail.
-!main <- .print("handler").
// expect: inner
// expect: outer
// expect: handler
