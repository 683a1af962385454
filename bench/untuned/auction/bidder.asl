spent(0).
worth(L,W) :- taste(T) & W = 30 + (L*T*T + T) mod 70.
+price(L,P)[source(S)] : worth(L,W) & step(D) & P + D <= W <- .send(S,tell,bid(L,P,P+D)).
+price(L,P)[source(S)] <- .send(S,tell,bid(L,P,0)).
+winner(L,A,V) : .my_name(A) & spent(S) <- -+spent(S+V); !tidy(L).
+winner(L,_,_) <- !tidy(L).
+!tidy(L) <- .abolish(price(L,_)); .abolish(winner(L,_,_)).
