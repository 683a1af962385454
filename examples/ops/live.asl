// The ops agent against the HTTP service of tenet.toml, such as service.py.
{ include("ops.asl") }

action count(Service: atom) yields replicas(Service, _) via http(get, ops, "/replicas/{Service}").

// Others may scale too, so it keeps looking. Latency needs no such loop, since it has a `refresh`.
!watch.
+!watch <- for (budget(S, _)) { count(S) }; .wait(10s); !watch.
-!watch[error_msg(Why)] <- .print(Why); .wait(10s); !!watch.
