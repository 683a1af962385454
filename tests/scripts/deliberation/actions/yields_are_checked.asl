// One bad fact fails the action, and none of the reply is believed.
belief pod(Service: atom, Name: atom).
action list(Service: atom) yields pod(Service, _).
+!script::list(S) <- .yield(pod(S, a)); X = 7; .yield(pod(S, X)).
!main.
+!main <- list(api).
-!main[error(E)] <- .print(E, " ", .count(pod(_, _))).  // expect: wrong_type 0
