// The older bodies still run.
!main.
+!main <- undo { .print("older") }; undo { .fail(error_msg("stuck")) }; .fail.
-!main <- .print("handler").
// expect: older
// expect: handler
// expect-error: stuck
// expect-status: 1
