mark(Y,I,J,M) :- M = ((I*I*3 + J*I + Y) mod 31) * 100 + I.
@better[atomic]
+!consider(Y,I,J)[source(A)] : holds(Y,K,B) & mark(Y,I,J,New) & mark(Y,K,J,Old) & New > Old <-
   -+holds(Y,I,A); .send(B,achieve,next(Y)).
@worse[atomic]
+!consider(Y,_,_)[source(A)] : holds(Y,_,_) <- .send(A,achieve,next(Y)).
@first[atomic]
+!consider(Y,I,J)[source(A)] <- -+holds(Y,I,A); .send(main,tell,filled(Y,J)).
