// Nothing else runs during an atomic plan, its subgoals and its waits.
!tick(6). !main.

+!tick(0).
+!tick(N) <- .print(tick, N); !tick(N - 1).

+!main <- .print(before); !guarded; .print(after); .print(later); !again(2); .print(end).

@[atomic] +!guarded <- .print(a1); !inner; ++news; .wait(100); .print(a2).
+!inner <- .print(inner).
+news <- .print(news).

@[atomic] +!again(2) <- .print(again, 2); !again(1).
+!again(1) <- .print(lapsed1); .print(lapsed2); .print(lapsed3).

// expect: tick6
// expect: before
// expect: tick5
// expect: a1
// expect: inner
// expect: a2
// expect: after
// expect: later
// expect: news
// expect: tick4
// expect: again2
// expect: lapsed1
// expect: tick3
// expect: lapsed2
// expect: lapsed3
// expect: tick2
// expect: end
// expect: tick1
