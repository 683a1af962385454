// What all adapters have in common. An adapter is an agent named after its provider. It includes
// this file, says what it `offers`, and has a plan for each of four goals:
//
//   !get_schedule(Market, Services)       a list of service(Id, Name, Detail)
//   !get_prices(Query, Prices)            a list of price(Id, Euros, Asked)
//   !reserve(Reference, Query, Price, Code)   books at most once for a Reference
//   !cancel(Reference)                    leaves nothing booked under it, whether or not it was

{ include("knowledge.asl") }

// Sample rates. A product would make this a shared belief with a `refresh`.
rate(eur, 1).  rate(gbp, 1.17).  rate(usd, 0.92).  rate(chf, 1.05).

euros(Amount, Currency, math.round(Amount * Rate * 100) / 100) :- rate(Currency, Rate).

dates(flight(_, _, Date), Date, 0).
dates(hotel(_, Date, Nights), Date, Nights).
dates(car(_, Date, Days), Date, Days).

desire listed(Kind) when offers(Kind).
+!listed(Kind) <- .my_name(Me); +sells(Me, Kind).

// As desires, these are pursued once for all who want the same thing at the same time.
desire learn_schedule(Market).
+!learn_schedule(Market)
   <- .my_name(Me);
      !get_schedule(Market, Services);
      +schedule(Me, Market, Services).

desire learn_prices(Query).
+!learn_prices(Query)
   <- .my_name(Me);
      +asked_lately(Me, Query);
      !get_prices(Query, Prices);
      +prices(Me, Query, Prices).

// The other end of !ask.
+?outcome(Goal, Outcome) <- !Goal; Outcome = done.
-?outcome(_, failed(refused))[status(Status)] : Status < 500.
-?outcome(_, failed(Why))[error(Why)].
