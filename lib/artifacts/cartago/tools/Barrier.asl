// `waitForAll` goes on once there have been as many hits as it has participants, and starts the
// count afresh.
own::hits(0).

+!init(Participants) <- +own::participants(Participants).

+!hit : own::hits(Hits) <- -+own::hits(Hits + 1).

+!waitForAll : own::participants(All)
   <- .wait(own::hits(Hits) & Hits >= All);
      -+own::hits(Hits - All).
