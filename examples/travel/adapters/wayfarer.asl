// Wayfarer (simulated): flights and cars, in francs. Everything is a POST, and paging is by offset.

{ include("../adapter.asl") }

offers(flight).  offers(car).

type article(Id: string at "/0", Name: string at "/1", Note: string at "/2").
type tariff(Id: string at "/0", Francs: number at "/1").

action list(Kind: atom, Places: list(atom), out Rows: list(article) at "/result/rows")
    via http(post, wayfarer, "/rpc/list") idempotent timeout 70s.
action search(Kind: atom, Places: list(atom), Date: string, Days: int, Offset: int,
              out Rows: list(tariff) at "/result/rows", out Total: int at "/result/total")
    via http(post, wayfarer, "/rpc/search") idempotent timeout 70s.
action commit(Token: string, Kind: atom, Places: list(atom), Date: string, Days: int, Id: string,
              Francs: number, out Voucher: string at "/result/voucher")
    via http(post, wayfarer, "/rpc/commit") idempotent timeout 70s retry 3.
action rollback(Token: string)
    via http(post, wayfarer, "/rpc/rollback") idempotent timeout 70s.

places(flights(From, To), [From, To]).
places(cars(City), [City]).

terms(Query, Kind, Places, Date, Days)
   :- query(Query, Kind, Market) & places(Market, Places) & dates(Query, Date, Days).

+!get_schedule(Market, Services) : query(_, Kind, Market) & places(Market, Places)
   <- list(Kind, Places, Rows);
      .findall(service(Id, Name, Note), .member(article(Id, Name, Note), Rows), Services).

+!get_prices(Query, Prices)
   <- !pages(Query, 0, Rows);
      .findall(price(Id, Euros, Francs),
               .member(tariff(Id, Francs), Rows) & euros(Francs, chf, Euros), Prices).

+!pages(Query, Offset, All) : terms(Query, Kind, Places, Date, Days)
   <- search(Kind, Places, Date, Days, Offset, Rows, Total);
      Next = Offset + .length(Rows);
      if (Rows \== [] & Next < math.min(Total, 200)) { !pages(Query, Next, More) } else { More = [] };
      .concat(Rows, More, All).

+!reserve(Reference, Query, price(Id, _, Francs), Code) : terms(Query, Kind, Places, Date, Days)
   <- commit(Reference, Kind, Places, Date, Days, Id, Francs, Code).

+!cancel(Reference) <- rollback(Reference).
