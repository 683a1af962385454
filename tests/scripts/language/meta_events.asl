// The states of a goal that succeeds, fails, waits, or calls itself.
!main.

+!main <-
  !g(plain); .wait(100); .print("--");
  !g(waits); .wait(100); .print("--");
  !g(fails); .wait(100); .print("--");
  !g(none); .wait(100); .print("--");
  !g(2); .wait(100); .print("--");
  !!g(plain); .wait(100); .print("--");
  ?t; .wait(100).

+!g(plain) <- .print(body).
+!g(waits) <- .wait(50); .print(body).
+!g(fails) <- .fail.
+!g(0).
+!g(N) : .number(N) <- !g(N - 1).
-!g(_) <- .print(handler).
+?t.

^!g(X)[state(S)] <- .print(X, " ", S).
^?t[state(S)] <- .print(t, " ", S).

// expect: plain pending
// expect: body
// expect: plain executing
// expect: plain achieved
// expect: plain finished
// expect: --
// expect: waits pending
// expect: waits executing
// expect: waits waiting
// expect: body
// expect: waits executing
// expect: waits achieved
// expect: waits finished
// expect: --
// expect: fails pending
// expect: fails executing
// expect: fails failed
// expect: fails executing
// expect: handler
// expect: fails achieved
// expect: fails finished
// expect: --
// expect: none pending
// expect: none failed
// expect: none executing
// expect: handler
// expect: none achieved
// expect: none finished
// expect: --
// expect: 2 pending
// expect: 2 executing
// expect: 1 pending
// expect: 1 executing
// expect: 2 achieved
// expect: 2 finished
// expect: 0 pending
// expect: 0 executing
// expect: 1 achieved
// expect: 1 finished
// expect: 0 achieved
// expect: 0 finished
// expect: --
// expect: plain pending
// expect: body
// expect: plain executing
// expect: plain achieved
// expect: plain finished
// expect: --
// expect: t pending
// expect: t achieved
// expect: t finished
