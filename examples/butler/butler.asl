belief kettle(State: one_of(empty, cold, hot)) key none.
belief cup(Drink: one_of(tea, coffee)) key none.

action fill requires kettle(empty) ensures kettle(cold).
action boil requires kettle(cold) ensures kettle(hot).
action brew(Drink: one_of(tea, coffee)) requires kettle(hot) ensures cup(Drink) & kettle(empty).
action serve(Guest: atom) requires cup(Drink) & likes(Guest, Drink) ensures served(Guest) & not cup(_).

desire attend(Guest) achieve served(Guest) plan_with llm(local).

kettle(empty).
likes(ada, tea).

!day.
+!day <- !attend(ada); -served(ada); .print("another cup"); !attend(ada).

// These stand in for the kitchen,
+!script::fill <- .print("filling the kettle").
+!script::boil <- .print("boiling").
+!script::brew(Drink) <- .print("brewing ", Drink).
+!script::serve(Guest) <- .print("serving ", Guest).

// and these for the model. To ask a real one, remove them and define [models.local] in tenet.toml.
+!script::plan_with_local(Prompt, ["fill", "boil", "brew(tea)", "serve(ada)"])
    : .substring("kettle(hot) does not hold", Prompt)
   <- .print("the model is told why that was rejected, and tries again").
+!script::plan_with_local(_, ["fill", "brew(tea)", "serve(ada)"])
   <- .print("the model proposes a plan that forgets to boil the water").
