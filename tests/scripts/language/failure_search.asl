// The nearest goal with a `-!` plan of its functor gets the failure, applicable or not.
{ include("lib/probe.asl") }
!main.

+!main <-
  !outer(Result); .print(Result);
  !error_of({ !unplanned });
  !error_of({ !picky(2) });
  !error_of({ ?unknown });
  !error_of({ ?tested(1) });
  !error_of({ 1 = 2 });
  !error_of({ .member(1, []) });
  !error_of({ .nth(a, b, c, d) });
  !error_of({ .fail(error(own)) });
  !error_of({ move });
  !error_of({ .wait(never, 10) });
  !error_of({ .send(nobody, tell, x) });
  !error_of({ !twice });
  ?guarded(V); .print(V);
  !detail.

+!outer(R) <- !middle; R = unreached.
-!outer(R) <- if (.intend(middle)) { .print(still_intended) }; R = recovered.
+!middle <- +kept; !inner.
+!inner <- .fail.
+!picky(1).
+?tested(2).
+!twice <- .fail.
-!twice <- .print(handler); 1 > 2.
+?guarded(_) <- .fail.
-?guarded(fallback).
+!detail <-
  ?absent(1).
-!detail[error(E), error_msg(M), code(C), code_src(S), code_line(L)] <- .print([E, M, C, S, L]).

// expect: still_intended
// expect: recovered
// expect: no_relevant
// expect: no_applicable
// expect: test_goal_failed
// expect: no_applicable
// expect: constraint_failed
// expect: ia_failed
// expect: wrong_arguments
// expect: internal_action
// expect: action_failed
// expect: wait_timeout
// expect: receiver_not_found
// expect: handler
// expect: constraint_failed
// expect: fallback
// expect: [test_goal_failed,"Failed to test 'absent(1)'",absent(1),"file:failure_search.asl",33]
