alphabet("abcdefghijklmnopqrstuvwxyz").
message("meet meee at the ooold miiill at noon").
check(0).
!main.
+!main : n(N) & message(M) <-
   for (.range(K,1,N)) {
      .concat(M," ",K,Plain);
      !shift(Plain,0,K mod 26,"",Secret);
      .findall(C,.range(I,0,.length(Secret)-1) & .nth(I,Secret,C),[First|Chars]);
      !pack(Chars,First,1,Runs); !show(Runs,Packed);
      ?check(H);
      if (.substring("3a",Packed)) { Bonus = 7; } else { Bonus = 0; }
      -+check((H*13 + .length(Packed) + Bonus) mod 99991);
   }
   ?check(Sum); .print("check ",Sum); .stopMAS.
+!shift(S,I,_,Acc,Acc) : I == .length(S).
+!shift(S,I,K,Acc,Out) : .nth(I,S,C) & alphabet(A) & .substring(C,A,P) <-
   .nth((P+K) mod 26,A,D); .concat(Acc,D,Next); !shift(S,I+1,K,Next,Out).
+!shift(S,I,K,Acc,Out) <- .nth(I,S,C); .concat(Acc,C,Next); !shift(S,I+1,K,Next,Out).
+!pack([],C,N,[run(C,N)]).
+!pack([C|T],C,N,R) <- !pack(T,C,N+1,R).
+!pack([D|T],C,N,[run(C,N)|R]) <- !pack(T,D,1,R).
+!show([],"").
+!show([run(C,1)|T],S) <- !show(T,R); .concat(C,R,S).
+!show([run(C,N)|T],S) <- !show(T,R); .concat("",N,C,R,S).
