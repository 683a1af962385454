+!apply(Y,I) <-
   .findall(like((I*J*7 + Y*J*J + I) mod 53,J),.range(J,1,20),Likes); .sort(Likes,Sorted);
   -+wishes(Sorted); -+id(I); !next(Y).
+!next(Y) : wishes([like(_,J)|Rest]) & id(I) <-
   -+wishes(Rest); .concat("school",J,S); .send(S,achieve,consider(Y,I,J)).
