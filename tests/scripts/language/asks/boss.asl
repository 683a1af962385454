!main.

+!main <-
  .send(quick, askOne, price(P), One); .print(One, " ", P);
  .send(quick, askOne, price(9), Unknown); .print(Unknown);
  .send(quick, askOne, price(_), price(Value)); .print(Value);
  .send(quick, askOne, heard(_), Heard); .print(Heard);
  .send(quick, askOne, computed(_), Computed); .print(Computed);
  .send(quick, askOne, double(4, _), Double); .print(Double);
  .send(quick, askOne, ns::kept(_), _::Kept); .print(Kept);
  .send(quick, askAll, price(_), All); .print(All);
  .send(quick, askAll, nothing(_), Empty); .print(Empty);
  .send([slow, quick], askOne, delay(_), Both); .print(Both);
  .send([slow, quick], askOne, delay(_), Partial, 150); .print(Partial);
  .send(slow, askOne, delay(_), Late, 50); .print(Late);
  .wait(500);
  if (not price(_) & not delay(_)) { .print(nothing_stored) };
  .send(quick, askOne, price(_)); .wait(100);
  .send(quick, askAll, stock(_)); .wait(100);
  .setof(S, stock(S)[source(quick)], Stock); .print(Stock);
  !mismatch;
  .stopMAS.

+price(P)[|Notes] <- .print(told, P, Notes).
+!mismatch <- .send(quick, askOne, price(_), cost(_)).
-!mismatch[error(Kind)] <- .print(Kind).
