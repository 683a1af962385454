// Calls `inc` as often as it believes, and prints the nanoseconds that one call took. It does not
// observe the counter unless the project says so.
!measure.

+!measure : calls(Calls)
   <- lookupArtifact("/main/counter", Counter);
      .nano_time(Start);
      for (.range(_, 1, Calls)) { inc[artifact_id(Counter)] };
      .nano_time(End);
      focus(Counter);
      ?count(Calls);
      .print((End - Start) / Calls).
