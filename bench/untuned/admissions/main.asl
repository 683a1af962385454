score(0).
!year(1).
+!year(Y) : n(N) & Y > N & score(S) <- .print("score ",S); .stopMAS.
+!year(Y) <- for (.range(I,1,20)) { .concat("student",I,S); .send(S,achieve,apply(Y,I)); }.
@full[atomic]
+filled(Y,_)[source(_)] : .count(filled(Y,_),20) <- .abolish(filled(Y,_)); !!census(Y).
+!census(Y) <-
   for (.range(J,1,20)) {
      .concat("school",J,S); .send(S,askOne,holds(Y,_,_),holds(_,I,_));
      ?score(T); -+score((T*3 + I*J) mod 100003);
   }
   !year(Y+1).
