// What all agents know together, which is also the cache.
//
// A query is   flight(From, To, Date),  hotel(City, Date, Nights)  or  car(City, Date, Days),
// its market   flights(From, To),       hotels(City)               or  cars(City),
// and a trip is a list of queries.

type service(Id: string, Name: string, Detail: string).
type price(Id: string, Euros: number, Asked: number).    // Asked is in the provider's own money

belief sells(Provider: atom, Kind: one_of(flight, hotel, car)) shared.

// To read one of these when it is missing or stale is to ask the provider. However many agents
// read it, there is one call, and its answer is kept even if they have all stopped waiting.
belief schedule(Provider: atom, Market: term, Services: list(service))
    key Provider, Market  shared
    stale_after 3d  forget_after 30d  refresh !ask(Provider, learn_schedule(Market)).

belief prices(Provider: atom, Query: term, Prices: list(price))
    key Provider, Query  shared
    stale_after 5min  forget_after 1d  refresh !ask(Provider, learn_prices(Query)).

// Forgotten a little before the prices go stale, which is the synchroniser's cue.
belief asked_lately(Provider: atom, Query: term) shared forget_after 4min.

query(flight(From, To, _), flight, flights(From, To)).
query(hotel(City, _, _),   hotel,  hotels(City)).
query(car(City, _, _),     car,    cars(City)).

// A provider is worth asking unless its schedule is known to be empty.
source(Query, Provider)
   :- query(Query, Kind, Market) & sells(Provider, Kind) &
      not (.age(schedule(Provider, Market, []), _) & not .stale(schedule(Provider, Market, _))).

// Every offer that is known, fresh or stale. Seen is in seconds since 1970.
offer(Query, offer(Euros, Query, Provider, service(Id, Name, Detail), Seen))
   :- query(Query, Kind, Market) & sells(Provider, Kind) &
      .age(prices(Provider, Query, Prices), Age) & Seen = (system.time - Age) div 1s &
      .age(schedule(Provider, Market, Services), _) &
      .member(price(Id, Euros, _), Prices) & .member(service(Id, Name, Detail), Services).

total(Offers, math.round(math.sum(Each) * 100) / 100)
   :- .findall(Euros, .member(offer(Euros, _, _, _, _), Offers), Each).

// Has a provider's adapter pursue a goal, and succeeds or fails with it.
+!ask(Provider, Goal)
   <- .send(Provider, askOne, outcome(Goal, _), outcome(Goal, Outcome));
      if (Outcome = failed(Why)) { .fail(error(provider), error_msg(Why), cause(Why)) }.
