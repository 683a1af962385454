belief wind(Knots: number) key none stale_after 1s refresh !sense.
action work(Price: number) cost Price via model.
desire job(_How) achieve done deadline 1min choose_by experience given wind(Knots), holiday.
desire part.
desire urgent when alarm priority 1 conflicts job(_).

@only +!job(How) <- !part; How.
+!part <- work(2).
+!urgent <- -alarm; .drop_desire(job(_)).
+!sense <- +wind(7).
-!job(_).

!main.
+!main
   <- !try({ work(1); +done });  // expect: 1 of 1 at 3
      // Ending without the goal, failing, and being late all count against it.
      !try({ work(1) });  // expect: 1 of 2 at 3
      !try({ work(1); .fail });  // expect: 1 of 3 at 3
      !try({ work(1); .wait(1h) });  // expect: 1 of 4 at 3
      // Being stopped for another's sake does not.
      !!job({ +alarm; .wait(1h) });
      .wait(1s);
      !report.  // expect: 1 of 4 at 3
+!try(How) <- -done; !job(How); !report.
+!report <- .learned(job(_), only, "", S, T, Cost); .print(S, " of ", T, " at ", Cost).
