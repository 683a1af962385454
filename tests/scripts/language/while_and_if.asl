// A loop forgets its bindings every round, and an `if` keeps them.
{ include("lib/probe.asl") }
n(0).
!main.

+!main <-
  while (n(N) & N < 3) { Next = N + 1; -+n(Next); .print(Next) };
  .print(N, " ", Next);
  while (false) { .print(unreached) }
  if (n(M)) { Twice = M * 2 } .print(M, " ", Twice);
  for (.member(K, [1, 2, 3])) {
    if (K == 1) { .print(one) } elif (K == 2) { .print(two) } else { .print(many) }
  };
  !error_of({ while (n(_)) { 1 > 2 } });
  !error_of({ for (.member(J, [1, 2])) { .print(J); J < 2 } });
  !error_of({ if (true) { ?missing } }).

// expect: 1
// expect: 2
// expect: 3
// expect: N<no-value> Next<no-value>
// expect: 3 6
// expect: one
// expect: two
// expect: many
// expect: constraint_failed
// expect: 1
// expect: 2
// expect: constraint_failed
// expect: test_goal_failed
