{ include("$tenet/team.asl") }

team::can(scout).
team::irrelevant(rescue(Person), walked_home) :- at_home(Person).

+!find(ada) <- .wait(20min); .print("found ada").
+!find(ben) <- .wait(10min); +at_home(ben); .wait(1h); .print("still searching").
+!light_the_way <- .print("lighting the way").
