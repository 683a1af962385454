busy :- .intend(job(_)).

+!kqml_received(From, tell, secret(_), _) <- .print(refused, " ", From).
+!kqml_received(_, haggle, Price, _) <- .print(haggle, Price).
+!kqml_received(From, askOne, time(_), Id) <- .send(From, tell, time(noon), Id).

-!kqml_received(_, tell, _, _)[error(Kind)] <- .print(Kind).

+open(N)[source(S)] <- .print(open, N, " ", S).
-open(N) <- .print(closed, N).
+!job(N)[source(S)] <- .print(job, N, " ", S); .wait(never).
+ping[|Notes] <- .print(Notes).
