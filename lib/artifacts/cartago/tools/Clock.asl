// While it runs, it signals `tick` once a period, and adds the period's milliseconds to `nticks`.
nticks(0).

own::period(10).

+!start : own::running.
+!start <- +own::running; !!own::tick.

+!stop <- -own::running; .drop_desire(own::tick).

+!setFrequency(Hertz) : .number(Hertz) & Hertz > 0 & Hertz <= 1000
   <- -+own::period(math.floor(1000 / Hertz)).
+!setFrequency(Hertz) <- .refuse(["a frequency is above 0 and at most 1000, not ", Hertz]).

+!own::tick : own::period(Period) & nticks(Total)
   <- -+nticks(Total + Period);
      .emit(tick);
      .wait(Period);
      !own::tick.
