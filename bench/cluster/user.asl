// Every goal fails unless all its messages arrived, once and in order.
taken(0).

+?done(Goal) <- !Goal.

+!stream(To, Count)
   <- .send(To, askOne, taken(_), taken(Before));
      for (.range(N, Before + 1, Before + Count)) { .send(To, achieve, take(N)) };
      .send(To, askOne, taken(_), taken(Before + Count)).

@[atomic] +!take(N) : taken(N - 1) <- -+taken(N).

+!converse(To, Count) <- for (.range(N, 1, Count)) { .send(To, askOne, echo(N, _), echo(N, N)) }.

+?echo(N, N).

+!visit[source(Visitor)] : taken(N) <- -+taken(N + 1); .send(Visitor, achieve, count).
