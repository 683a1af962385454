// An ordinary failure with the service's error, and nothing is ensured.
action pay ensures paid.
+!script::pay <- .wait(1s); .fail(error(declined), error_msg("no funds")).
!main.
+!main <- pay.
-!main[error(E), error_msg(Text)] : not paid <- .print(E, ": ", Text).  // expect: declined: no funds
