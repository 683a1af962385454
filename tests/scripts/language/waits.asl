// Waiting for a time, an event or a formula.
{ include("lib/probe.asl") }
!main.

+!main <-
  .at("now +100", { +bell(1) }); .wait({ +bell(N) }); .print(N);  // expect: 1
  !!soon({ +level(3) }); .wait(level(L) & L > 2); .print(L);  // expect: 3
  !!soon({ -level(3) }); .wait({ -level(Was) }); .print(Was);  // expect: 3
  !!soon({ !visit(x) }); .wait({ +!visit(Who) }); .print(Who);  // expect: x
  !!soon({ +old }); .wait("+old"); .print(string);  // expect: string
  !error_of({ .wait({ +never }, 50) });  // expect: wait_timeout
  .wait({ +never }, 50, Elapsed); Elapsed >= 50;
  .wait(old, 5000, Zero); .print(Zero);  // expect: 0
  !!soon({ -old }); .wait(not old); .print(gone);  // expect: gone
  .at("now +1 s", { +!visit(late) }); .at("now + 100", "+!visit(early)");
  .wait({ +!visit(First) }); .wait({ +!visit(Second) }); .print(First, Second);
  // expect: earlylate
  .signal({ +knock(1) }); .wait(50);  // expect: 1[source(self)]
  .signal({ +knock(2) }, type_signal); .wait(50);  // expect: 2[signal,source(self)]
  if (not knock(_) & not bell(_)) { .print(unstored) }.  // expect: unstored

+!soon(Step) <- .wait(100); Step.
+!visit(_).
+knock(N)[|Notes] <- .print(N, Notes).
