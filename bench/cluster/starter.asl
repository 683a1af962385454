desire all(Orders).
desire visit(Waves, Size, Population).

visited(0).

+!all(Orders)
   <- for (.member(order(User, Goal), Orders)) parallel {
         .send(User, askOne, done(Goal), done(Goal))
      }.

// The stride is a prime, so it scatters the visits, and comes back to nobody before it has met all.
+!visit(Waves, Size, Population)
   <- for (.range(_, 1, Waves)) {
         ?visited(Before);
         for (.range(N, Before + 1, Before + Size)) {
            .concat("user", (N * 7919) mod Population + 1, User);
            .send(User, achieve, visit)
         };
         .wait(visited(Before + Size))
      }.

@[atomic] +!count : visited(N) <- -+visited(N + 1).
