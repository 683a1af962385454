// A missed deadline is reported as `.fail_goal` is.
!main.

+!main <- !g[hard_deadline(100)]; .wait(100).
+!g <- .wait(never).
-!g.
^!g[state(failed)[reason(R)]] <- .print(failed, " ", R).
^!g[state(S)] <- .print(S).

// expect: pending
// expect: executing
// expect: waiting
// expect: failed drop_by_fail_goal
// expect: achieved
// expect: finished
