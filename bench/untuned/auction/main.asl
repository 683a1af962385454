revenue(0).
!lot(1).
+!lot(L) : n(N) & L > N <-
   ?revenue(R); .count(sold(_,b2,_),K2);
   .print("revenue ",R," b2 won ",K2); .stopMAS.
+!lot(L) <- -+best(nobody,10); .broadcast(tell,price(L,10)).
@pb[atomic]
+bid(L,P,_)[source(_)] : .count(bid(L,P,_)[source(_)],6) <-
   .findall(b(V,A),bid(L,P,V)[source(A)] & V > 0,Bids);
   .abolish(bid(L,P,_));
   !decide(L,Bids).
+!decide(L,Bids) : .length(Bids) > 1 <-
   .max(Bids,b(V,A)); -+best(A,V); .broadcast(tell,price(L,V)).
+!decide(L,[b(V,A)]) <- !close(L,A,V).
+!decide(L,[]) : best(A,V) <- !close(L,A,V).
+!close(L,A,V) : revenue(R) <-
   +sold(L,A,V); -+revenue(R+V); .broadcast(tell,winner(L,A,V)); !!lot(L+1).
