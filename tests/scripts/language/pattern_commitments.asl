// The ways out of a commitment: a failure condition, a lost motivation, or either.
hungry. curious(1). curious(2).
{ begin smc(served, closed) }
  +!served <- .print(queue); .wait(never).
{ end }
{ begin rc(fed, hungry) }
  +!fed <- .print(cook); .wait(never).
{ end }
{ begin omc(seen(N), dark(N), curious(N)) }
  +!seen(N) <- .print(look, N); .wait(never).
{ end }
!main.

+!main <-
  !!soon({ -hungry }); !fed; .print(not_hungry);
  !!soon({ -curious(1) }); !tour(1);
  !!soon({ +dark(2) }); !tour(2);
  !!soon({ +closed }); !!dine; .wait(300); .print(end); .drop_all_desires.

+!soon(Step) <- .wait(100); Step.
+!tour(N) <- !seen(N); .print(bored, N).
-!tour(N) <- .print(gave_up, N).
+!dine <- !served; .print(after).
-!dine <- .print(gave_up).

// expect: cook
// expect: not_hungry
// expect: look1
// expect: bored1
// expect: look2
// expect: gave_up2
// expect: queue
// expect: gave_up
// expect: end
