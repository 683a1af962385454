desire all(Orders).
desire visit(Count, Stride).

+!all(Orders)
   <- for (.member(order(User, Goal), Orders)) parallel {
         .send(User, askOne, done(Goal), done(Goal))
      }.

+!visit(Count, Stride)
   <- -+answers(0);
      for (.range(N, 1, Count)) { .concat("user", N * Stride, User); .send(User, achieve, visit) };
      .wait(answers(Count)).

@[atomic] +!count : answers(N) <- -+answers(N + 1).
