// An error in a context is a warning, and the next plan is tried.
!main(a).

+!main(X) : X + 1 > 0 <- .print(unreached).
+!main(_) <- .print(second).

// expect-error: report_context.asl:4:1: warning: [report_context] a is not a number
// expect-error: which counts as false

// expect: second
