!main.

+!main <-
  .send(clerk, tell, price(1)); .send("clerk", tell, [price(2), price(3)[k]]); !show;
  .send(clerk, untell, price(2)); !show;
  .send(clerk, untell, price(_)); !show;
  .send([clerk], tell, rumour[source(ann)]); .wait(100);
  .send(clerk, signal, ping(1)); .wait(100);
  .send(clerk, achieve, [job(1), job(2)]); .wait(100);
  .send(clerk, unachieve, job(1)); .wait(100);
  .send(clerk, achieve, jobs); .wait(100);
  .send(clerk, tell, ns::note(1)); .send(clerk, achieve, ns::work); .wait(100);
  .send(clerk, tell, { cheap(P) :- price(P) & P < 5 }); .send(clerk, tell, price(4)); .wait(100);
  .send(clerk, askOne, cheap(_), Cheap); .print(Cheap);
  .send(clerk, tellHow, { @greet +!hello <- .print(hello) });
  .send(clerk, tellHow, ["@one +!n(1) <- .print(one).", { @two +!n(2) <- .print(two) }]);
  .wait(100);
  .send(clerk, achieve, [hello, n(1), n(2)]); .wait(100);
  .send(clerk, askHow, { +!hello }, Plans); .print(Plans);
  .send(clerk, askHow, { +!n(1) }); .wait(100); !n(1);
  .send(clerk, untellHow, greet); .wait(100);
  .send(clerk, askHow, { +!hello }, None); .print(None);
  .broadcast(tell, news); .wait(100);
  .send(self, tell, memo); .send(boss, tell, memo2); .wait(100);
  .stopMAS.

+!show <- .wait(100); .send(clerk, achieve, prices); .wait(100).
+news <- .print(unreached).
+memo[source(S)] <- .print(memo, " ", S).
+memo2[source(S)] <- .print(memo2, " ", S).
