// The simulated town. The courier's plans know none of this.

odds(bike, sun, Kg, 0.95) :- Kg < 20.
odds(drone, rain, _, 0.9) :- not winter.
odds(van, _, _, 0.6).
odds(van, rain, _, 0.9) :- winter.
odds(_, _, _, 0.2).

odds_now(Vehicle, Parcel, Odds) :-
    weather(Sky) & weight(Parcel, Kg) & .findall(P, odds(Vehicle, Sky, Kg, P), All) & .max(All, Odds).

+!script::carry(Vehicle, Parcel)
   <- ?odds_now(Vehicle, Parcel, Odds);
      .findall(P, .member(V, [bike, van, drone]) & odds_now(V, Parcel, P), All);
      ?tally(Got, Best);
      -+tally(Got + Odds, Best + math.max(All));
      if (math.random >= Odds) { +missed(Parcel); .fail }.

!year.
+!year
   <- .set_random_seed(1);
      !season(1, 200); !season(201, 600); !lessons;
      .print("winter: the drone ices up in the rain, and the van has the roads to itself");
      +winter;
      !season(601, 800); !season(801, 1200); !lessons.

+!season(First, Last)
   <- -+tally(0, 0);
      for (.range(Parcel, First, Last)) {
         .nth(math.floor(math.random(2)), [sun, rain], Sky);
         +weather(Sky);
         +weight(Parcel, 1 + math.floor(math.random(40)));
         !deliver(Parcel);
         -weight(Parcel, _); -delivered(Parcel); -missed(Parcel)
      };
      ?tally(Got, Best);
      .print("parcels ", First, " to ", Last, ": ", math.floor(100 * Got / Best),
             "% of the best possible success rate").

+!lessons
   <- for (.learned(deliver(_), Plan, Where, Successes, Trials, _) & Trials >= 50) {
         .print("  ", Plan, " ", Successes, "/", Trials, " ", Where)
      }.
