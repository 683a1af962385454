stock(12). backlog(0). cost(0). history([4,4,4]).
forecast(F) :- history(H) & F = math.round(math.average(H)).
+order(W,Q)[source(C)] : history([A,B,_]) & stock(S) & backlog(L) <-
   -order(W,Q)[source(C)]; -+history([Q,A,B]); +pending(W,C,Q);
   ?forecast(F); Want = F + (12 - S + L) div 2;
   if (Want > 0) { !buy(W,Want); } else { !buy(W,0); }.
+!buy(W,Q) : supplier(S) <- .send(S,tell,order(W,Q)).
+!buy(W,Q) <- +delivery(W,math.min(Q,11)).
+delivery(W,In)[source(From)] : pending(W,C,Q) & stock(S) & backlog(L) & cost(K) <-
   -delivery(W,In)[source(From)]; -pending(W,C,Q);
   Out = math.min(S+In,Q+L);
   -+stock(S+In-Out); -+backlog(math.min(Q+L-Out,30)); -+cost(K + S + 2*L);
   .send(C,tell,delivery(W,Out)).
