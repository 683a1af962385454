belief place(Where: atom) key none.
action walk(To: atom) requires place(From) & path(From, To, Km) ensures place(To) cost Km approval.
desire reach(P) achieve place(P).
desire hopeless.
place(home). path(home, park, 2). path(park, lake, 3).

+!reach(lake) <- walk(park); wave; walk(lake).
+!reach(P) <- walk(P).
+!hopeless <- .fail(error(never)).
-!hopeless.
+!handled <- .fail(error(oops)).
-!handled.
+!inner <- !handled.
+!quit <- .drop_intention(quit); .wait(1).
+!spin <- !spin.
+!slow(Ms) <- Began = system.time; .wait(2h); Ms = math.round((system.time - Began) / 1s).
+!script::walk(_) <- .print("WRONG: a script is the service, and no part of the agent's model").

!main.
+!main
   <- .imagine(reach(lake), Outcome, Cost, Actions);
      .print(Outcome, " ", Cost, " ", Actions);  // expect: achieved 5 [walk(park),wave,walk(lake)]
      !show(reach(moon));  // expect: failed(precondition)
      !show(nothing);  // expect: failed(no_relevant)
      !show(hopeless);  // expect: recovered(never)
      !show(handled);  // expect: recovered(oops)
      !show(inner);  // expect: achieved
      !show(spin);  // expect: unfinished
      !show({ .wait(rain) });  // expect: stuck
      !show(quit);  // expect: failed(dropped)
      !show({ .include("other.asl") });  // expect: unknown
      !show({ walk(park) |&| .wait(1s) });  // expect: achieved
      .imagine(slow(Seconds), achieved);
      .print(Seconds);  // expect: 7200
      .imagine({ walk(park); ?place(There) }, achieved);
      ?place(Here);
      .print(There, " ", Here);  // expect: park home
      .imagine({ .imagine({ .imagine({ .imagine(inner, Deepest) }, Third) }, _) }, _);
      .print(Third, " ", Deepest).  // expect: achieved unknown
+!show(Goal) <- .imagine(Goal, Outcome); .print(Outcome).
