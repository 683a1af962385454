// Takes a second or two to name a price, and keeps its crew free until it has an answer.

+!bid_for(Job)[source(Manager)]
   <- .random([1s, 2s], Delay);
      .wait(Delay);
      .random([10, 20], Price);
      +reserved(Job);
      .send(Manager, tell, bid(Job, Price)).

+verdict(Job, accepted) <- -reserved(Job); +won(Job).
+verdict(Job, rejected) <- -reserved(Job).
