// Makes its calls all at once, and counts the replies that were right.
action fetch(N: int, out Same: int) via http(get, slow, "/items/{N}").
action order(N: int, out Same: int) via http(post, slow, "/items/{N}").

+!make(Action, Calls)
   <- for (.range(N, 1, Calls)) parallel { !call(Action, N); +answered(N) };
      .count(answered(_), Count);
      .print(Count).

+!call(fetch, N) <- fetch(N, N).
+!call(order, N) <- order(N, N).
