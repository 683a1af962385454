// Two-phase commit: an order goes through only if all six sites can spare the amount.
done(0, 0).
!begin(1).

+!begin(T) : T > 6000 & done(Yes, No) <- .print("committed ", Yes, " aborted ", No); .stopMAS.
+!begin(T) <- .broadcast(achieve, prepare(T, 1 + (T * T) mod 23)).

@tally[atomic]
+vote(T, _, _) : .count(vote(T, _, _), 6) & done(Yes, No)
   <- if (vote(T, _, no)) { -+done(Yes, No + 1); .broadcast(achieve, finish(T, abort)); }
      else { -+done(Yes + 1, No); .broadcast(achieve, finish(T, commit)); }
      .abolish(vote(T, _, _)).

@next[atomic]
+finished(T, _) : .count(finished(T, _), 6) <- .abolish(finished(T, _)); !!begin(T + 1).
