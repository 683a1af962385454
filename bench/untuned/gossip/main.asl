sum(0).
!setup.
+!setup : peers(P) <-
   for (.range(I,1,P)) {
      .concat("peer",I,Me); .concat("peer",I mod P + 1,A); .concat("peer",(I*7) mod P + 1,B); .concat("peer",(I+9) mod P + 1,C);
      .send(Me,tell,friends([A,B,C])); .send(Me,askOne,friends(_),_);
   }
   !spread(1).
+!spread(R) : n(N) & R > N & sum(S) <- .print("heard ",S); .stopMAS.
+!spread(R) : peers(P) <- .concat("peer",R mod P + 1,First); .send(First,tell,rumour(R,topic(R mod 5))).
@h[atomic]
+heard(R,K)[source(_)] : peers(P) & .count(heard(R,_)[source(_)],P) <-
   .findall(X,heard(R,X)[source(_)],L); ?sum(S); -+sum(S+math.sum(L));
   .abolish(heard(R,_)); !!spread(R+1).
