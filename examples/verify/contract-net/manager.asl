// Calls for bids, waits two seconds, and gives the job to the cheapest.

!let(job).

+!let(Job)
   <- .broadcast(achieve, bid_for(Job));
      .wait(2s);
      !award(Job).

@[atomic]
+!award(Job)
   <- +closed(Job);
      .findall(offer(Price, Who), bid(Job, Price)[source(Who)], Offers);
      for (.member(offer(Price, Who), Offers)) {
          if (.min(Offers, offer(Price, Who))) { .send(Who, tell, verdict(Job, accepted)) }
          else { .send(Who, tell, verdict(Job, rejected)) };
          +answered(Job, Who)
      }.
