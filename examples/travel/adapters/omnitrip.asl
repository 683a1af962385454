// Omnitrip (simulated): flights, hotels and cars, in dollars written as strings, with a cursor.

{ include("../adapter.asl") }

offers(flight).  offers(hotel).  offers(car).

type product(Sku: string, Title: string, Summary: string).
type quote(Sku: string, TotalUsd: number).

action catalog(Kind: atom, Where: string, out Products: list(product))
    via http(get, omnitrip, "/api/{Kind}/catalog") timeout 70s.
action quotes(Kind: atom, Where: string, Start: string, Length: int, Cursor: optional(string),
              out Quotes: list(quote), out NextCursor: optional(string))
    via http(get, omnitrip, "/api/{Kind}/quotes") timeout 70s.
action purchase(ClientRef: string, Kind: atom, Where: string, Start: string, Length: int,
                Sku: string, TotalUsd: number, out Confirmation: string)
    via http(put, omnitrip, "/api/purchases/{ClientRef}") idempotent timeout 70s retry 3.
action refund(ClientRef: string)
    via http(delete, omnitrip, "/api/purchases/{ClientRef}") idempotent timeout 70s.

where(flights(From, To), Where) :- .concat(From, "-", To, Where).
where(hotels(City), Where)      :- .concat(City, "", Where).
where(cars(City), Where)        :- .concat(City, "", Where).

terms(Query, Kind, Where, Start, Length)
   :- query(Query, Kind, Market) & where(Market, Where) & dates(Query, Start, Length).

+!get_schedule(Market, Services) : query(_, Kind, Market) & where(Market, Where)
   <- catalog(Kind, Where, All);
      .findall(service(Sku, Title, Summary), .member(product(Sku, Title, Summary), All), Services).

+!get_prices(Query, Prices)
   <- !pages(Query, none, 20, All);
      .findall(price(Sku, Euros, Usd), .member(quote(Sku, Usd), All) & euros(Usd, usd, Euros), Prices).

+!pages(Query, Cursor, Most, All) : terms(Query, Kind, Where, Start, Length)
   <- quotes(Kind, Where, Start, Length, Cursor, Quotes, Next);
      if (Next \== none & Most > 1) { !pages(Query, Next, Most - 1, More) } else { More = [] };
      .concat(Quotes, More, All).

+!reserve(Reference, Query, price(Sku, _, Usd), Code) : terms(Query, Kind, Where, Start, Length)
   <- purchase(Reference, Kind, Where, Start, Length, Sku, Usd, Code).

+!cancel(Reference) <- refund(Reference).
