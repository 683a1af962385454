{ include("$tenet/protocols/contract_net.asl") }

contract_net::bid(do(Job, _), Cost) :- cost(Job, Cost).
+?contract_net::bid(_, 0) : slow <- .wait(2s).

+!do(Job, _) : botches(Job) <- .print("botching ", Job); .fail.
+!do(Job, _) : stalls(Job) <- undo { .print("taken off ", Job) }; .wait(1h).
+!do(Job, receipt(Me)) : .my_name(Me) <- .wait(10s).

+contract_net::lost(do(Job, _)) <- .print("lost ", Job).
