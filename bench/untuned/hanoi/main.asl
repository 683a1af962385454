peg(mid,[]). peg(right,[]). count(0). effort(0).
top(P,D) :- peg(P,[D|_]).
legal(D,P) :- peg(P,[]) | top(P,T) & D < T.
!start.
+!start : n(N) <-
   .findall(D,.range(D,1,N),Ds); +peg(left,Ds);
   !hanoi(N,left,right,mid);
   .wait(count(2**N - 1)); ?effort(E); ?peg(right,R);
   .print("effort ",E," right ",R); .stopMAS.
+!hanoi(0,_,_,_).
+!hanoi(K,A,B,C) <- !hanoi(K-1,A,C,B); !move(A,B); !hanoi(K-1,C,B,A).
+!move(A,B) : peg(A,[D|As]) & legal(D,B) & peg(B,Bs) <-
   -peg(A,_); +peg(A,As); -peg(B,_); +peg(B,[D|Bs]); +moved(D,A,B).
@log[atomic]
+moved(D,A,B) : count(C) & effort(E) <- -moved(D,A,B); -+effort(E+D*D); -+count(C+1).
