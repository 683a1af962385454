// One sender's messages take effect in order, however busy the receiver is.
!main.

+!main <-
  .send(clerk, tellHow, { +!learnt <- .print(learnt) });
  .send(clerk, achieve, learnt);
  .send(clerk, tell, price); .send(clerk, untell, price); .send(clerk, tell, price);
  .send(clerk, askOne, price, Answer); .print(Answer);
  .stopMAS.
