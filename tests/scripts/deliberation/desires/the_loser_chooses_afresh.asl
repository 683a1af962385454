desire travel when true conflicts repair.
desire repair when broken priority 1.
!main.
+!main <- .wait(1s); +broken; .status(travel, S); .print(S).
+!travel : late <- .print("by taxi").
+!travel <- .print("on foot"); .wait(10s); .print("WRONG").
+!repair <- .wait(1s); +late.
// expect: on foot
// expect: inhibited
// expect: by taxi
