// Larkjet (simulated): flights, in euros, as plain arrays.

{ include("../adapter.asl") }

offers(flight).

type departure(Number: string, Times: string).
type fare(Number: string, Price: number).

action timetable(From: atom, To: atom, out Departures: list(departure) at "")
    via http(get, larkjet, "/timetable/{From}/{To}") timeout 70s.
action fares(From: atom, To: atom, Date: string, out Fares: list(fare) at "")
    via http(get, larkjet, "/fares/{From}/{To}/{Date}") timeout 70s.
action book(Reference: string, From: atom, To: atom, Date: string, Number: string, Price: number,
            out Locator: string)
    via http(put, larkjet, "/bookings/{Reference}") idempotent timeout 70s retry 3.
action void(Reference: string)
    via http(delete, larkjet, "/bookings/{Reference}") idempotent timeout 70s.

+!get_schedule(flights(From, To), Services)
   <- timetable(From, To, All);
      .findall(service(No, No, Times), .member(departure(No, Times), All), Services).

+!get_prices(flight(From, To, Date), Prices)
   <- fares(From, To, Date, All);
      .findall(price(No, Euros, Euros), .member(fare(No, Euros), All), Prices).

+!reserve(Reference, flight(From, To, Date), price(No, _, Asked), Code)
   <- book(Reference, From, To, Date, No, Asked, Code).

+!cancel(Reference) <- void(Reference).
