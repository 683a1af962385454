item(beer,4). item(milk,2). item(bread,3). item(cheese,9). item(apple,1). item(wine,12).
goods([beer,milk,bread,cheese,apple,wine]).
limit(3). cash(100). day(0). refused(0).
too_many(C,G) :- day(D) & .count(bought(D,C,G,_),Q) & limit(L) & Q >= L.
!open.
+!open : n(N) & goods(Gs) <-
   for (.member(G,Gs)) { +stock(G,10); }
   +next(1);
   while (next(I) & I <= N) {
      .nth((I*I + I div 7) mod 6,Gs,G);
      .concat("c",(I*7) mod 4,Customer);
      !serve(I,Customer,G);
      if (I mod 60 == 0) { !end_of_day; }
      -+next(I+1);
   }
   ?cash(Cash); ?refused(R); .print("cash ",Cash," refused ",R); .stopMAS.
+!serve(_,C,G) : too_many(C,G) & refused(R) <- -+refused(R+1).
+!serve(I,C,G) : stock(G,0) <- !restock(G); !serve(I,C,G).
+!serve(I,C,G) : stock(G,S) & item(G,P) & cash(M) & day(D) <-
   -stock(G,S); +stock(G,S-1); -+cash(M+P); +bought(D,C,G,I).
+!restock(G) : item(G,P) & cash(M) <- -stock(G,_); +stock(G,10); -+cash(M - P*6).
+!end_of_day : day(D) & cash(M) <-
   .count(bought(D,_,wine,_),W); -+cash(M-W);
   .abolish(bought(D-1,_,_,_)); -+day(D+1).
