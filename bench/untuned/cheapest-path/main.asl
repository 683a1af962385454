cost(X,Y,C) :- C = 1 + (X*X*3 + Y*7 + X*Y) mod 9.
adjacent(X,Y,A,Y) :- X < 19 & A = X+1.
adjacent(X,Y,A,Y) :- X > 0 & A = X-1.
adjacent(X,Y,X,B) :- Y < 19 & B = Y+1.
adjacent(X,Y,X,B) :- Y > 0 & B = Y-1.
sum(0).
!main.
+!main : n(N) <-
   for (.range(I,1,N)) {
      .queue.create(Open,priority); .map.create(Best);
      SX = I mod 5; SY = (I*3) mod 20;
      .queue.add(Open,node(0,0,SX,SY)); .map.put(Best,p(SX,SY),0);
      !search(Open,Best,19 - I mod 3,(I*7) mod 20,Cost);
      ?sum(S); -+sum(S+Cost);
   }
   ?sum(Total); .print("cost ",Total); .stopMAS.
+!search(Open,Best,GX,GY,Cost) <-
   .queue.remove(Open,node(_,G,X,Y));
   if (X == GX & Y == GY) { Cost = G; }
   else {
      for (adjacent(X,Y,NX,NY) & cost(NX,NY,C)) {
         .map.get(Best,p(NX,NY),Old,9999);
         if (G + C < Old) {
            .map.put(Best,p(NX,NY),G+C);
            .queue.add(Open,node(G + C + math.abs(GX-NX) + math.abs(GY-NY),G+C,NX,NY));
         }
      }
      !search(Open,Best,GX,GY,Cost);
   }.
