// Keeps watch, with declarations.
belief level(Well: int, Depth: number) key Well.
derive dry(W) when level(W, D) & D < 2.
desire refill(W) when well(W) maintain level(W, D) & D >= 1 priority 1.

+!refill(W) <- +level(W, 9).

+!work[source(Boss)]
   <- for (.range(W, 0, 49)) { +level(W, 5); +well(W); }
      for (.range(I, 1, 15000)) { +level(I * 7 mod 50, I mod 11); }
      .send(Boss, tell, done(warden)).
