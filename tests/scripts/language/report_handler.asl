// A handler that does not apply is named, and an error given to `.fail` is the one shown.
!main.

+!main <- .fail(error(sold_out), error_msg("nothing left")).
-!main[error(other)].

// expect-status: 1
// expect-error: report_handler.asl:4:11: error: [report_handler] nothing left (error(sold_out))
// expect-error: help: there are plans for -!main, but none applies
