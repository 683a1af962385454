{ include("$jacamo/templates/common-moise.asl") }
{ include("$moise/asl/org-obedient.asl") }

!take_order(table1, pie).
!take_order(table2, tart).

+!take_order(Table, Dish)
   <- createScheme(Table, order, Board);
      setArgumentValue(serve, "Dish", Dish)[artifact_id(Board)];
      addScheme(Table).

+!serve[scheme(Table)] : goalArgument(Table, serve, "Dish", Dish)
   <- .print("serves the ", Dish, " at ", Table).

+ping(Dish) <- .print("hears that the ", Dish, " is done").

// The oven has one shelf, so the second dish is late. It is in the oven by then.
+oblUnfulfilled(obligation(Cook, _, done(Table, bake, _), _))[artifact_id(Board)]
    : goalArgument(Table, serve, "Dish", Dish)
   <- .print("apologises at ", Table, ": ", Cook, " is late with the ", Dish);
      .wait({ +ping(Dish) });
      admCommand("goalSatisfied(bake)")[artifact_id(Board)].
