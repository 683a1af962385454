// Ships n orders. Steps fail in five ways, and failure plans at several levels recover.
depot(0, north). depot(1, south). depot(2, east).
carrier(north, rail). carrier(south, road).
!start.

+!start : n(N) <- !orders(N, 1).

+!orders(0, H) <- .print("hash ", H); .stopMAS.
+!orders(I, H) <- !ship(H + I, Cost); !orders(I - 1, (H * 31 + Cost) mod 1000003).

+!ship(Order, Cost) <- !reserve(Order, Depot); !pay(Order, Fee); !route(Depot, Order, Fare); Cost = Fee + Fare.
-!ship(_, 50)[error(declined)].

// There is no fourth depot, so the test goal fails.
+!reserve(Order, Depot) <- ?depot(Order mod 4, Depot).
-!reserve(Order, Depot)[error(test_goal_failed)] <- ?depot(Order mod 3, Depot).

// One order in eleven is declined, which only the outermost goal handles.
+!pay(Order, _) : Order mod 11 == 0 <- .fail(error(declined)).
+!pay(Order, Fee) <- !charge(Order, Fee).

+!charge(Order, Fee) <- Order mod 3 > 0; Fee = Order mod 7.
-!charge(Order, Fee)[error(constraint_failed)] <- Fee = 9 + Order mod 2.

// No plan applies to the east, and a heavy load fails in an internal action.
+!route(Depot, Order, Fare) : carrier(Depot, Mode) <- !load(Mode, Order mod 10); Fare = 10 + Order mod 5.
-!route(_, _, 25)[error(no_applicable)].
-!route(_, Order, Fare) <- Fare = 30 + Order mod 3.

+!load(rail, Weight) <- .member(Weight, [0, 1, 2, 3, 4, 5, 6]).
+!load(road, Weight) : Weight > 5 <- .fail(error(overweight)).
+!load(road, _).
