// Searching: answer at once from what is known, ask everyone else, and answer again as they reply.
// An exact search has one trip. An exploration has one for each date.

belief wanted(Search: int, Trips: term) key none.

// A newer search replaces the belief, and so stops this one.
desire answered(Search) when wanted(Search, _) commitment open_minded.

+!search(Search, Trips) <- +wanted(Search, Trips).

+!answered(Search) : wanted(Search, Trips)
   <- undo { !present(Search, Trips, finished) };
      .setof(gap(Provider, Query), unheard(Trips, Provider, Query), Gaps);
      if (Gaps \== []) {
         !present(Search, Trips, searching);
         for (.member(gap(Provider, Query), Gaps)) parallel(best_effort, within(20s)) {
            !sense(Provider, Query);
            !present(Search, Trips, searching)
         }
      };
      !present(Search, Trips, finished);
      .setof(count(Query), part(Trips, Query), Counts);
      .send(synchroniser, achieve, Counts).

+!sense(Provider, Query) : query(Query, _, Market)
   <- ?schedule(Provider, Market, _) |&| ?prices(Provider, Query, _).

@[atomic] +!present(_, Trips, searching) : not unheard(Trips, _, _).
@[atomic] +!present(Search, Trips, State)
   <- .findall(option(Euros, Offers), option(Trips, Offers) & total(Offers, Euros), Options);
      .sort(Options, Ranked);
      ?first(5, Ranked, Best);
      .count(part(Trips, Query) & offer(Query, _), Compared);
      .setof(Provider, unheard(Trips, Provider, _), Unheard);
      !tell(found(Search, results(Best, Compared, Unheard, State))).

part(Trips, Query) :- .member(Trip, Trips) & .member(Query, Trip).

unheard(Trips, Provider, Query)
   :- part(Trips, Query) & source(Query, Provider) & query(Query, _, Market) &
      not (fresh(prices(Provider, Query, _)) & fresh(schedule(Provider, Market, _))).

// Plain `not` would not do: what is stale is unknown, and so is its negation.
fresh(Fact) :- .age(Fact, _) & not .stale(Fact).

// An option has an offer for each part of a trip. Of many trips, each shows only its cheapest.
option([Trip], Offers) :- combination(Trip, 5, Offers).
option([A, B | More], Offers) :- .member(Trip, [A, B | More]) & combination(Trip, 1, Offers).

combination([], _, []).
combination([Query | Queries], Few, [Offer | Offers])
   :- .setof(Each, offer(Query, Each), All) & first(Few, All, Cheapest) &
      combination(Queries, Few, Offers) & .member(Offer, Cheapest).

first(N, List, List) :- .length(List) <= N.
first(N, List, Front) :- .length(List) > N & .delete(N, .length(List), List, Front).
