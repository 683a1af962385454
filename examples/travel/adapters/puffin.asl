// Puffin (simulated): flights, in pence, nested, on numbered pages.

{ include("../adapter.asl") }

offers(flight).

type sector(Code: string at "/flight/code", Times: string at "/flight/times").
type seat(Code: string at "/flight/code", Pence: int at "/cost/pence").

action routes(Origin: atom, Destination: atom, out Sectors: list(sector) at "/data")
    via http(get, puffin, "/v2/routes") timeout 70s.
action availability(Origin: atom, Destination: atom, Day: string, Page: int,
                    out Seats: list(seat) at "/data", out Pages: int at "/meta/pages")
    via http(get, puffin, "/v2/availability") timeout 70s.
action order(Ref: string, Origin: atom, Destination: atom, Day: string, Code: string, Pence: int,
             out Pnr: string at "/data/pnr")
    via http(post, puffin, "/v2/orders") idempotent timeout 70s retry 3.
action revoke(Ref: string)
    via http(post, puffin, "/v2/orders/{Ref}/cancel") idempotent timeout 70s.

+!get_schedule(flights(From, To), Services)
   <- routes(From, To, All);
      .findall(service(Code, Code, Times), .member(sector(Code, Times), All), Services).

+!get_prices(Query, Prices)
   <- !pages(Query, 1, All);
      .findall(price(Code, Euros, Pence),
               .member(seat(Code, Pence), All) & euros(Pence / 100, gbp, Euros), Prices).

+!pages(flight(From, To, Date), Page, All)
   <- availability(From, To, Date, Page, Seats, Pages);
      if (Page < math.min(Pages, 20)) { !pages(flight(From, To, Date), Page + 1, More) }
      else { More = [] };
      .concat(Seats, More, All).

+!reserve(Reference, flight(From, To, Date), price(Id, _, Pence), Code)
   <- order(Reference, From, To, Date, Id, Pence, Code).

+!cancel(Reference) <- revoke(Reference).
