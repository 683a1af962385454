// Steps that Jason would hand to the environment.
{ include("lib/probe.asl") }
p.
!main.

+!main <-
  true; not q; .print(passed);  // expect: passed
  !negated;  // expect: constraint_failed
  !untrue;  // expect: constraint_failed
  !misspelt.  // expect: internal_action

+!negated <- not p.
+!untrue <- false; true.
+!misspelt <- .prnt(x).
-!_[error(Kind)] <- .print(Kind).

// expect-error: differs_steps.asl:14:15: warning:
// expect-error: help: did you mean .print?
