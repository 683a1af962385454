// Adding, finding and removing plans.
{ include("lib/probe.asl") }
!main.

@first[k] +!g(1) <- .print(first).
@second +!g(2) <- .print(second).

+!main <-
  .add_plan({ @late +!g(_) <- .print(late) }); !g(1);  // expect: first
  !g(3);  // expect: late
  .add_plan({ @early +!g(_) <- .print(early) }, bob, begin); !g(1);  // expect: early
  .remove_plan(early); !g(1);  // expect: early
  .remove_plan(early, bob); !g(1);  // expect: first
  .add_plan("@text +!h(X) : X > 0 <- .print(X)."); !h(4);  // expect: 4
  .add_plan([{ @i1 +!i <- .print(i) }, "@j1 +!j <- .print(j)."]); !i;  // expect: i
  .remove_plan([i1, j1]); !error_of({ !j });  // expect: no_relevant
  .relevant_plans({ +!g(2) }, Plans, Labels); .print(.length(Plans), Labels);
  // expect: 2[second[source(self),url("file:plan_library.asl")],late[source(self)]]
  .relevant_plans("+!g(_)", All); .print(.length(All));  // expect: 3
  .plan_label(Plan, second); .print(Plan);
  // expect: { @second[source(self),url("file:plan_library.asl")] +!g(2) <- .print(second) }
  .plan_label(Plan, Label); .print(Label);
  // expect: second[source(self),url("file:plan_library.asl")]
  !answers(N, .relevant_plan({ +!g(N) }, _) & .number(N));  // expect: [1,2]
  +{ @k1 +!k <- .print(k1) }; +>{ @k2 +!k <- .print(k2) }; +{ @k3 +!k <- .print(k3) }; !k;
  // expect: k3
  -{ @k3 +!k <- .print(k3) }; !k;  // expect: k1
  Value = 8; .add_plan({ +!m <- .print(Value) }); !m;  // expect: 8
  .remove_plan(late); .list_plans({ +!g(2) }).
  // expect: @second[source(self),url("file:plan_library.asl")] +!g(2) <- .print(second).
