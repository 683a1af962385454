// The ops agent, with its actions answered by the simulated cluster instead of a real one.
{ include("ops.asl") }

+!script::measure(S) <- .send(cluster, askOne, probe(S, _), probe(S, Ms)); .yield(latency(S, Ms)).
+!script::find_machines(_, _) <- .wait(20s).
+!script::scale(S, Count) <- .send(cluster, askOne, resize(S, Count), _).
