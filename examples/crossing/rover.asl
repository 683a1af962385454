belief place(Where: atom) key none.
belief charge(Units: int) key none.

// The slopes are too steep to climb, so a rover cannot go back.
action drive(To: atom)
    requires place(From) & track(From, To, Units, Risk) & charge(C) & C >= Units
    ensures place(To) & charge(C - Units)
    chance Risk: fail(bogged) & place(sand)
    cost Units
    via model.

place(ridge).
charge(10).

track(ridge, gully, 1, 0).
track(gully, floor, 4, 0).
track(floor, base, 6, 0).
track(ridge, dunes, 2, 0).
track(dunes, base, 2, 0.4).
track(ridge, plateau, 4, 0).
track(plateau, base, 5, 0.02).

+!reach(Goal) : place(Here) & track(Here, Next, _, _)
   <- .why(reach(Goal), Reason);
      .print(Reason);
      drive(Next);
      !follow(Goal).

+!follow(Goal) : place(Goal).
+!follow(Goal) : place(Here) & track(Here, Next, _, _) <- drive(Next); !follow(Goal).

!mission.
+!mission <- !reach(base); ?charge(C); .print("at the base, with ", C, " left").
-!mission : place(P) & charge(C) <- .print("stranded on the ", P, ", with ", C, " left").
