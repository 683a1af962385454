size(24).
dir(1,0). dir(0,1). dir(-1,0). dir(0,-1).
inside(X,Y) :- size(S) & X >= 0 & Y >= 0 & X < S & Y < S.
free(X,Y) :- inside(X,Y) & not wall(X,Y).
total(0).
!main.
+!main : n(N) <-
   for (.range(R,1,N)) { !build(R); !explore; }
   ?total(T); .print("distance ",T); .stopMAS.
+!build(R) : size(S) <-
   .abolish(wall(_,_)); .abolish(visited(_,_,_));
   for (.range(X,2,S-1) & .range(Y,0,S-1)) {
      if ((X*X*7 + Y*13 + X*Y*R) mod 11 < 2) { +wall(X,Y); }
   }.
+!explore <-
   +visited(0,0,0); !bfs([pos(0,0)]);
   .findall(D,visited(_,_,D),Ds); ?total(T); -+total(T + math.sum(Ds)).
+!bfs([]).
+!bfs([pos(X,Y)|Open]) : visited(X,Y,D) <-
   .findall(pos(NX,NY), dir(DX,DY) & NX = X+DX & NY = Y+DY & free(NX,NY) & not visited(NX,NY,_), New);
   for (.member(pos(A,B),New)) { +visited(A,B,D+1); }
   .concat(Open,New,Next);
   !bfs(Next).
