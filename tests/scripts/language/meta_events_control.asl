// The states of a goal that is acted on from outside, with their reasons.
!main.

+!main <-
  !!g(1); .wait(100); .suspend(g(1)); .wait(100); .resume(g(1)); .wait(100);
  .succeed_goal(g(1)); .wait(100); .print("--");
  !!g(2); .wait(100); .drop_intention(g(2)); .wait(100); .print("--");
  !!outer; .wait(100); .fail_goal(g(3)); .wait(100); .print("--");
  !!g(self); .wait(100); .resume(g(self)); .wait(100); .print("--");
  !!g(acts); .wait(100); .print("--");
  !!g(4); .wait(100); .drop_desire(g(4)); .wait(100); .print("--");
  !!g(5); .wait(100); +go; .wait(100).

+!outer <- !g(3).
+!g(self) <- .suspend; .print(woke).
+!g(acts) <- move.
+!g(_) <- .wait({ +go }).
-!g(_).

^!g(X)[state(S)[reason("")]] <- .print(X, " ", S).
^!g(X)[state(S)[reason(R)]] <-
  if (wait(_) = R) { .print(X, " ", S, " wait") } else { .print(X, " ", S, " ", R) }.

// expect: 1 pending
// expect: 1 executing
// expect: 1 waiting wait
// expect: 1 suspended suspend_ia
// expect: 1 resumed resume_ia
// expect: 1 waiting wait
// expect: 1 achieved
// expect: 1 finished
// expect: --
// expect: 2 pending
// expect: 2 executing
// expect: 2 waiting wait
// expect: 2 dropped
// expect: 2 finished
// expect: --
// expect: 3 pending
// expect: 3 executing
// expect: 3 waiting wait
// expect: 3 failed drop_by_fail_goal
// expect: 3 achieved
// expect: 3 finished
// expect: --
// expect: self pending
// expect: self executing
// expect: self suspended suspend_ia
// expect: woke
// expect: self executing
// expect: self achieved
// expect: self resumed resume_ia
// expect: self finished
// expect: --
// expect: acts pending
// expect: acts executing
// expect: acts waiting action(move)
// expect: acts failed action_failed
// expect: acts executing has_failure_plan
// expect: acts achieved
// expect: acts finished
// expect: --
// expect: 4 pending
// expect: 4 executing
// expect: 4 waiting wait
// expect: 4 dropped
// expect: 4 finished
// expect: --
// expect: 5 pending
// expect: 5 executing
// expect: 5 waiting wait
// expect: 5 executing
// expect: 5 achieved
// expect: 5 finished
