// Watching: "tell me if it falls under 120". There is no loop here. A desire's condition is read
// all the time, so the prices in it are asked for again whenever they go stale.

belief watch(Watch: int, Trips: term, Limit: number, Until: number) key Watch.

desire alerted(Watch)
    when watch(Watch, Trips, Limit, _) & .member(Trip, Trips) & costs(Trip, Euros) & Euros < Limit.

desire expired(Watch) when watch(Watch, _, _, Until) & .after(Until).

costs([], 0).
costs([Query | Queries], Least + Rest)
   :- .min(Euros, fresh_price(Query, Euros), Least) & costs(Queries, Rest).

fresh_price(Query, Euros)
   :- query(Query, Kind, Market) & sells(Provider, Kind) & schedule(Provider, Market, [_ | _]) &
      prices(Provider, Query, Prices) & .member(price(_, Euros, _), Prices).

+!keep_watch(Watch, Trips, Limit, Until) <- +watch(Watch, Trips, Limit, Until).

+!stop_watching <- .abolish(watch(_, _, _, _)).

+!alerted(Watch) : watch(Watch, Trips, _, _)
   <- -watch(Watch, _, _, _);
      .min(option(Euros, Offers), option(Trips, Offers) & total(Offers, Euros), Best);
      .count(part(Trips, Query) & offer(Query, _), Compared);
      !tell(fell(Watch, results([Best], Compared, [], finished))).

+!expired(Watch) <- -watch(Watch, _, _, _); !tell(never_fell(Watch)).
