// Time counts from the last observation, for fresh and stale facts alike.
{ include("../lib/at.asl") }
belief seen(What: atom) forget_after 10s.
belief heard(What: atom) stale_after 2s forget_after 5s.
!main.
+!main <- +seen(cat); +heard(dog);
          .wait(3s); +seen(cat); .print(.count(.stale(heard(_))));  // expect: 1
          .wait(3s); .print(.count(.stale(heard(_))));              // expect: 0
          if (not heard(dog)) { .print("false again") }.            // expect: false again
-seen(cat) <- !at("forgotten").                                     // expect: forgotten at 13
