+!prices <- .findall(price(P)[|Notes], price(P)[|Notes], All); .print(All).
+rumour[|Notes] <- .print(Notes).
+ping(N)[|Notes] : not ping(_) <- .print(ping, N, Notes).
+!job(N)[source(S)] <- .print(job, N, " ", S); .wait(never).
+!jobs <- .findall(N, .intend(job(N)), Jobs); .print(Jobs).
+!ns::work : ns::note(N)[source(S)] <- .print(work, N, " ", S).
+news[source(S)] <- .print(news, " ", S).
