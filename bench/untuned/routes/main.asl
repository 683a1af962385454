road(lis,mad,6). road(lis,por,3). road(por,bil,7). road(mad,bil,4). road(mad,bcn,6). road(bil,bor,3).
road(bcn,lyo,6). road(bor,par,6). road(bor,lyo,5). road(lyo,par,5). road(lyo,mil,4). road(par,bru,3).
road(bru,fra,4). road(par,fra,6). road(mil,mun,5). road(fra,mun,4). road(mun,vie,4). road(mil,rom,6).
cities([lis,por,mad,bil,bcn,bor,lyo,par,bru,fra,mil,mun,vie,rom]).
link(A,B,D) :- road(A,B,D) | road(B,A,D).
open(A,B,D) :- link(A,B,D) & not closed(B).
route(A,A,_,[A],0).
route(A,B,Seen,[A|P],Cost) :- A \== B & open(A,C,D) & not .member(C,Seen) & route(C,B,[C|Seen],P,Rest) & Cost = D + Rest.
km(0).
!main.
+!main : n(N) & cities(Cs) <-
   for (.range(I,1,N)) {
      .nth(I mod 14,Cs,From); .nth((I*5+3) mod 14,Cs,To); .nth((I*I) mod 13,Cs,Shut);
      -+closed(Shut); !travel(From,To);
   }
   ?km(K); .print("km ",K); .stopMAS.
+!travel(A,B) : .findall(r(C,P),route(A,B,[A],P,C),Rs) & Rs \== [] <- .min(Rs,r(_,Path)); !drive(Path).
+!travel(_,_).
+!drive([_]).
+!drive([A,B|T]) : link(A,B,D) & km(K) <- -+km(K+D); !drive([B|T]).
