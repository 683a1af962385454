width(16).
offset(-1,-1). offset(-1,0). offset(-1,1). offset(0,-1). offset(0,1). offset(1,-1). offset(1,0). offset(1,1).
neighbour(X,Y,NX,NY) :- width(W) & offset(DX,DY) & NX = (X+DX+W) mod W & NY = (Y+DY+W) mod W.
crowd(X,Y,K) :- .count(neighbour(X,Y,A,B) & alive(A,B),K).
survives(X,Y) :- crowd(X,Y,K) & (K == 3 | K == 2 & alive(X,Y)).
!main.
+!main : width(W) & n(N) <-
   for (.range(X,0,W-1) & .range(Y,0,W-1) & (X*X*5 + Y*3 + X*Y) mod 7 < 3) { +alive(X,Y); }
   !generation(N,0).
+!generation(0,Sum) <- .print("cells ",Sum); .stopMAS.
+!generation(G,Sum) : width(W) <-
   .findall(c(X,Y),.range(X,0,W-1) & .range(Y,0,W-1) & survives(X,Y),Next);
   .abolish(alive(_,_));
   for (.member(c(A,B),Next)) { +alive(A,B); }
   +alive(G mod W,(G*3) mod W);
   !generation(G-1,Sum + .length(Next)).
