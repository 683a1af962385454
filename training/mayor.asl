// Talks: orders, questions, announcements, and agents that come and go.
!govern.

+!govern
   <- for (.member(Who, [scholar, clerk, baker, warden])) { .send(Who, achieve, work); .wait(done(Who)); }
      !haggle(15000, 0);
      .findall(N, .range(I, 1, 40) & .concat("neighbour", I, S) & .term2string(N, S), All);
      .broadcast(tell, street(All)); .wait(100);
      .send(neighbour1, achieve, rumour(50000, mayor)); .wait(done(rumour));
      !polls(150, All);
      for (.range(I, 1, 3000)) { .create_agent(Visitor, "neighbour.asl"); .send(Visitor, achieve, visit(I)); }
      .wait(.count(visited(_), 3000));
      .stopMAS.

+!haggle(0, Spent) <- .print("spent ", Spent).
+!haggle(Left, Spent) : Left mod 3 == 0
   <- .send(baker, askOne, price(loaf, _), price(_, Price)); !haggle(Left - 1, Spent + Price).
+!haggle(Left, Spent)
   <- .send(baker, askOne, quote(Left, _), Answer); quote(_, Price) = Answer; !haggle(Left - 1, Spent + Price).

+!polls(0, _).
+!polls(Round, Voters)
   <- .send(Voters, tell, question(Round));
      .wait(.count(vote(Round, _)[source(_)], Cast) & Cast >= .length(Voters));
      .findall(choice(V, Who), vote(Round, V)[source(Who)], Choices);
      .max(Choices, choice(_, Loudest));
      .send(Loudest, achieve, thank(Round));
      .abolish(vote(Round, _));
      .send(Voters, untell, question(Round));
      !polls(Round - 1, Voters).

+thanks(Round)[source(Who)] <- -thanks(Round)[source(Who)].
