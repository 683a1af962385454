{ include("$jacamo/templates/common-moise.asl") }

minutes(N) :- start(Start) & N = math.round((system.time - Start) / 1min).
start(system.time).

+obligation(_, While, What, Deadline)[norm(Norm, _)]
   <- .print(Norm, ": ", What, " while ", While, " within ", math.round((Deadline - system.time) / 1min)).
+oblUnfulfilled(obligation(_, _, What, _)) : minutes(N) <- .print("violated after ", N, ": ", What).
+permission(_, _, committed(_, Mission, _), _) <- commitMission(Mission).
-obligation(_, _, done(_, Goal, _), _) <- goalAchieved(Goal).
+goalState(_, Goal, _, Done, satisfied) <- .print(Goal, " is satisfied all the same, by ", Done).
