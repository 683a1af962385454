at(0,0). battery(40). dock(5,5). done(0). skipped(0). slips(0). tick(0).
!work(1).
+!work(J) : n(N) & J > N & done(D) & skipped(S) & slips(L) & tick(T) <-
   .print("done ",D," skipped ",S," slips ",L," ticks ",T); .stopMAS.
+!work(J) <- !job((J*7) mod 10,(J*J) mod 10,J); !!work(J+1).
+!job(X,Y,J) <- !go(X,Y); !pick(J,0); ?done(D); -+done(D+1).
-!job(X,Y,J)[error(flat)] : dock(DX,DY) <- -+at(DX,DY); -+battery(40); !job(X,Y,J).
-!job(_,_,_) : skipped(S) <- -+skipped(S+1).
+!go(X,Y) : at(X,Y).
+!go(X,Y) <- !step(X,Y); !go(X,Y).
+!step(_,_) : battery(0) <- .fail(error(flat)).
+!step(X,Y) : at(CX,CY) & battery(B) & tick(T) <-
   if (CX < X) { -+at(CX+1,CY); } elif (CX > X) { -+at(CX-1,CY); }
   elif (CY < Y) { -+at(CX,CY+1); } else { -+at(CX,CY-1); }
   -+battery(B-1); -+tick(T+1).
+!pick(J,Try) <- !grip(J,Try,Ok); if (Ok == no) { Try < 2; !pick(J,Try+1); }.
+!grip(J,Try,Ok) : tick(T) <- (T*J + Try*J) mod 3 \== 0; Ok = yes.
-!grip(_,_,no) : slips(L) <- -+slips(L+1).
