// What one update of a belief costs while `tanks(N)` instances of a desire are live.
//
// Each update gives one tank a new level, so its instance has to evaluate its condition again. The
// tanks come in a scattered order, which gives the processor's caches no help.
belief level(Tank: int, Percent: number) key Tank stale_after 1h.

desire safe(Tank) when tank(Tank) maintain level(Tank, Percent) & Percent < 100.

+!safe(Tank) <- +level(Tank, 0).

!measure.
+!measure : tanks(Tanks) & updates(Updates)
   <- for (.range(Tank, 0, Tanks - 1)) { +level(Tank, 0); +tank(Tank) };
      .count(.status(safe(_), dormant), Tanks);
      .nano_time(Start);
      for (.range(I, 1, Updates)) { +level(I * 7919 mod Tanks, I mod 97) };
      .nano_time(End);
      .print((End - Start) / Updates);
      .stopMAS.
