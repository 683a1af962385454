!main.

+!main <-
  .send(clerk, shout, x); .wait(100);
  .send(clerk, tell, secret(1)); .wait(100);
  .send(clerk, tell, open(1)); .wait(100);
  .send(clerk, tell, open(_)); .wait(100);
  .send(clerk, tell, [open(2), open(3)]); .wait(100);
  .send(clerk, untell, open(2)); .wait(100);
  .send(clerk, achieve, job(1)); .wait(100);
  .send(clerk, unachieve, job(_)); .wait(100);
  .send(clerk, signal, ping); .wait(100);
  .send(clerk, haggle, 10); .wait(100);
  .send(clerk, askOne, time(_), Time); .print(Time);
  .send(clerk, askOne, open(_), Open); .print(Open);
  .send(clerk, askOne, busy, Busy); .print(Busy);
  .send(clerk, askAll, secret(_), Secrets); .print(Secrets);
  .send(clerk, tellHow, { @greet +!hello <- .print(hello) }); .wait(100);
  .send(clerk, achieve, hello); .wait(100);
  .send(clerk, askHow, { +!hello }, [_]); .send(clerk, untellHow, greet); .wait(100);
  .send(clerk, askHow, { +!hello }, None); .print(None);
  .stopMAS.
