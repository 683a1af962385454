wins([P,P,P,_,_,_,_,_,_],P). wins([_,_,_,P,P,P,_,_,_],P). wins([_,_,_,_,_,_,P,P,P],P).
wins([P,_,_,P,_,_,P,_,_],P). wins([_,P,_,_,P,_,_,P,_],P). wins([_,_,P,_,_,P,_,_,P],P).
wins([P,_,_,_,P,_,_,_,P],P). wins([_,_,P,_,P,_,P,_,_],P).
other(x,o). other(o,x).
put([e|T],P,[P|T]).
put([H|T],P,[H|R]) :- put(T,P,R).
opening([x,o,e,e,e,e,e,e,e]). opening([x,e,e,e,o,e,e,e,e]). opening([e,x,e,e,e,e,e,o,e]).
opening([e,e,e,o,x,e,e,e,e]). opening([x,e,e,e,e,e,e,e,o]). opening([o,x,e,e,e,e,e,e,e]).
opening([e,e,x,e,e,e,o,e,e]). opening([o,e,e,e,x,e,e,e,e]).
nodes(0).
!main.
+!main : n(N) <-
   .findall(B,opening(B),Bs);
   for (.range(I,1,N)) { .nth(I mod 8,Bs,Board); !value(Board,x,V); +verdict(I,V); }
   .findall(W,verdict(_,W),Ws); ?nodes(K); .print("values ",math.sum(Ws)," nodes ",K); .stopMAS.
+!value(B,P,-1) : other(P,Q) & wins(B,Q).
+!value(B,_,0) : not .member(e,B).
+!value(B,P,V) : nodes(K) <- -+nodes(K+1); .findall(C,put(B,P,C),Cs); !best(Cs,P,-1,V).
+!best([],_,V,V).
+!best([C|Cs],P,SoFar,V) : other(P,Q) <- !value(C,Q,W); !best(Cs,P,math.max([SoFar+2,2-W])-2,V).
