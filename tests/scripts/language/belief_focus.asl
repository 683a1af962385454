// A belief's plan is a subroutine of the step that changed it, unless that is `++` or `--`.
!main.

+!main <-
  +b(1); .print(after_add);
  ++b(2); .print(after_new_focus); .wait(100);
  -b(1); .print(after_remove);
  --b(2); .print(after_new_focus); .wait(100);
  +b(3); -+b(4); .print(after_replace); .wait(100);
  !risky.

+b(N) <- .print(add, N); .print(added, N).
-b(N) <- .print(remove, N); .print(removed, N).

+!risky <- +broken; .print(unreached).
-!risky[error(Kind), code(Step)] <- .print(Kind, " ", Step).
+broken <- 1 > 2.

// expect: add1
// expect: added1
// expect: after_add
// expect: after_new_focus
// expect: add2
// expect: added2
// expect: remove1
// expect: removed1
// expect: after_remove
// expect: after_new_focus
// expect: remove2
// expect: removed2
// expect: add3
// expect: added3
// expect: remove3
// expect: removed3
// expect: add4
// expect: added4
// expect: after_replace
// expect: constraint_failed (1 > 2)
