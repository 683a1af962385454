{ include("$tenet/team.asl") }

kit(full).
team::can(medic) :- kit(full).

+!treat(Person) <- .print("treating ", Person); .wait(15min).
+!carry(Person) <- .print("carrying ", Person); .wait(1h).

+team::ended(Goal, How, Why)[by(Member)] <- .print(Goal, " is ", How, ", says ", Member, ": ", Why).
