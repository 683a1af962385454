// Pillow (simulated): hotels, in euros a night. Each POST makes a new reservation, so this adapter
// must never repeat one, and has to find out what became of one that had no answer.

{ include("../adapter.asl") }

offers(hotel).

type property(HotelId: string, Name: string, Description: string).
type room(HotelId: string, PerNight: number).

action properties(City: atom, out Hotels: list(property))
    via http(get, pillow, "/cities/{City}/hotels") timeout 70s.
action rooms(City: atom, CheckIn: string, Nights: int, out Rooms: list(room))
    via http(get, pillow, "/cities/{City}/rooms") timeout 70s.
action create(Note: string, City: atom, CheckIn: string, Nights: int, HotelId: string,
              PerNight: number, ValidUntil: int, out ReservationId: string)
    via http(post, pillow, "/reservations") timeout 70s.
action look_up(Note: string, out ReservationIds: list(string))
    via http(get, pillow, "/reservations") timeout 70s retry 3.
action remove(Id: string)
    via http(delete, pillow, "/reservations/{Id}") idempotent timeout 70s.

// Pillow ignores a request that reaches it after its ValidUntil.
belief in_the_post(Reference: string) forget_after 6s.

+!get_schedule(hotels(City), Services)
   <- properties(City, All);
      .findall(service(Id, Name, Text), .member(property(Id, Name, Text), All), Services).

+!get_prices(hotel(City, Date, Nights), Prices)
   <- rooms(City, Date, Nights, All);
      .findall(price(Id, Euros, Each), .member(room(Id, Each), All) & euros(Each * Nights, eur, Euros),
               Prices).

+!reserve(Reference, hotel(City, Date, Nights), price(Id, _, Each), Code)
   <- +in_the_post(Reference);
      create(Reference, City, Date, Nights, Id, Each, system.time + 5s, Code).
-!reserve(Reference, _, _, Code)[error(outcome_unknown)] <- !made(Reference, [Code | _]).
-!reserve(Reference, _, _, _)[status(Status)] : Status < 500
   <- -in_the_post(Reference); .fail(status(Status)).
-!reserve(_, _, _, _)[error(Why)] <- .fail(error(Why)).

+!cancel(Reference) <- !made(Reference, Ids); for (.member(Id, Ids)) { remove(Id) }.

// Finding nothing proves nothing while the request could still arrive.
+!made(Reference, Ids) : in_the_post(Reference)
   <- look_up(Reference, Found);
      if (Found == []) { .wait(not in_the_post(Reference)); !made(Reference, Ids) }
      else { Ids = Found }.
+!made(Reference, Ids) <- look_up(Reference, Ids).
