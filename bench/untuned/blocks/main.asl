on(a,table). on(b,a). on(c,b). on(d,table). on(e,d). on(f,e). on(g,table). on(h,g).
blocks([a,b,c,d,e,f,g,h]).
moves(0). seed(17).
clear(table).
clear(X) :- not on(_,X).
tower([X]) :- on(X,table).
tower([X,Y|T]) :- on(X,Y) & tower([Y|T]).
!main.
+!main : n(N) <-
   for (.range(I,1,N)) {
      ?blocks(Bs); !mix(Bs,Mixed);
      Mixed = [A,B,C|Rest];
      !state([[A,B,C],Rest]);
   }
   ?moves(M); .findall(on(X,Y),on(X,Y),L); .sort(L,S);
   .print("moves ",M," ",S); .stopMAS.
+!mix([],[]).
+!mix(L,[X|T]) : seed(S) <-
   S2 = (S*1103+12345) mod 65521; -+seed(S2);
   K = S2 mod .length(L);
   .nth(K,L,X); .delete(X,L,R); !mix(R,T).
+!state([]).
+!state([H|T]) <- !tower(H); !state(T).
+!tower(T) : tower(T).
+!tower([X]) <- !on(X,table).
+!tower([X,Y|T]) <- !tower([Y|T]); !on(X,Y).
+!on(X,Y) : on(X,Y).
+!on(X,Y) <- !clear(X); !clear(Y); !move(X,Y).
+!clear(X) : clear(X).
+!clear(X) : on(Y,X) <- !clear(Y); !move(Y,table).
+!move(X,Y) : on(X,Z) & moves(M) <- -on(X,Z); +on(X,Y); -+moves(M+1).
