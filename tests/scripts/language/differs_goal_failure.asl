// Failures that Jason throws away.
!root(0)[hard_deadline(100)].
!main.

+!main <-
  .wait(200);  // expect: root0 deadline_reached
  !!root(1); .wait(10); .fail_goal(root(1)); .wait(10);  // expect: root1
  !!root(2)[hard_deadline(50)]; .wait(100);  // expect: root2 deadline_reached
  !gives_up;  // expect: handler
  .print(caller);  // expect: caller
  !adds;  // expect: outer_handler
  !races;  // expect: constraint_failed
  !asks.  // expect: false

+!root(_) <- .wait(never).
-!root(N)[error(Kind)] <- .print(root, N, " ", Kind).
-!root(N) <- .print(root, N).

+!gives_up <- .fail_goal(gives_up); .print(unreached).
-!gives_up <- .print(handler).

+!adds <- +b.
+b <- .fail.
-b <- .print(unreached).
-!adds <- .print(outer_handler).

+!races <- .fail ||| (.wait(10); 1 > 2).
-!races[error(Kind)] <- .print(Kind).

+!asks <- .send(self, askOne, broken, Answer); .print(Answer).
+?broken <- .fail.
