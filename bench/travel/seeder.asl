// Fills the travel assistant's cache with made-up fares, for flights in the providers' schedules.

{ include("../../examples/travel/knowledge.asl") }
{ include("../../examples/travel/language/calendar.asl") }

desire seed(Cities, FirstDay, LastDay, out Fares).

route(Cities, Provider, From, To)
   :- .member(From, Cities) & .member(To, Cities) & From \== To & sells(Provider, flight).

+!seed(Cities, FirstDay, LastDay, Fares)
   <- for (route(Cities, P, From, To)) parallel(limit(64)) { ?schedule(P, flights(From, To), _) };
      for (.range(Ahead, FirstDay, LastDay) & today(Today) & iso(Today + Ahead, Date)) {
         for (route(Cities, P, From, To) & schedule(P, flights(From, To), Services)) {
            .findall(price(Id, Euros, Euros),
                     .member(service(Id, _, _), Services) & Euros = 60 + math.floor(math.random(200)),
                     Prices);
            +prices(P, flight(From, To, Date), Prices)
         }
      };
      .count(.age(prices(_, _, All), _) & .member(_, All), Fares).
