{ include("$jacamo/templates/common-moise.asl") }
{ include("$moise/asl/org-obedient.asl") }

+!bake[scheme(Order)] : goalArgument(Order, serve, "Dish", Dish)
   <- .print("takes the ", Dish, " to the oven");
      bake(Dish, 20min).

+!sauce[scheme(Order)] : goalArgument(Order, serve, "Dish", Dish)
   <- .wait(10min);
      .print("has the sauce for the ", Dish).
