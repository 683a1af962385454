{ include("$tenet/protocols/request.asl") }

request::accepts(client, Goal) :- Goal \== shut_down.

+!square(N, N * N)[source(client)] <- .wait(N * 1s).
+!crash <- .fail(error(broken), error_msg("out of order")).
+!dawdle <- undo { .print("stopped dawdling") }; .wait(1h); .print("finished dawdling").
+!shut_down <- .print("shutting down").
