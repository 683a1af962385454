// Achieves Goal a number of times, and gives the mean time of one in nanoseconds. On the virtual
// clock that counts steps and inferences, a microsecond each, so it is the same on every machine.
@[atomic] +!check_performance(Goal, Times, Nanoseconds)
   <- .nano_time(Start);
      for (.range(_, 1, Times)) { !Goal }
      .nano_time(End);
      Nanoseconds = (End - Start) / Times;
      .print(Goal, " takes ", math.round(Nanoseconds / 1000), " microseconds").
