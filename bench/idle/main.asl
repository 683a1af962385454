// Times n exchanges with one agent, each of which takes two rounds, while the sleepers do nothing.
!start.

// The first exchanges are not timed: the sleepers are still starting.
+!start : n(N)
   <- !exchange(10);
      .nano_time(Start);
      !exchange(N);
      .nano_time(End);
      .print("exchanges ", N);
      .print("seconds ", (End - Start) / 1e9);
      .stopMAS.

+!exchange(N) <- for (.range(I, 1, N)) { .send(echo, askOne, same(I, _), same(_, I)); }.
