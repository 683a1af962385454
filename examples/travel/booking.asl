// Booking: check the price, get consent, then book all of the trip or none of it.

// A part is held from just before it is asked for, since a request with no answer may have worked.
belief held(Booking: int, Reference: string, Query: term).
belief ticket(Reference: string, Offer: term, Code: string) key Reference.

action consent(Booking: int, Offers: term, Before: number) approval via model.

// One at a time, so that each booking knows the tickets of the last.
desire book(Booking, Shown) conflicts book(_, _).

// However long the provider is down.
desire released(Reference, Provider) commitment blind.

+!book(Booking, Shown)
   <- for (.member(Old, Shown)) parallel { !not_yet_booked(Old); !check_price(Old) };
      ?now(Shown, Offers, Prices);
      ?total(Shown, Before);
      consent(Booking, Offers, Before);
      for (.nth(I, Offers, Offer) & .nth(I, Prices, Price) & Offer = offer(_, Query, Provider, _, _)) {
         ?reference(Booking, I, Reference);
         +held(Booking, Reference, Query);
         undo { !!released(Reference, Provider) };
         !reserve(Offer, Reference, Price, Code);
         +ticket(Reference, Offer, Code)
      };
      .abolish(held(Booking, _, _));
      .findall(ticket(Offer, Code), .member(Offer, Offers) & ticket(_, Offer, Code), Tickets);
      !tell(booked(Tickets)).

-!book(Booking, _)[error(denied)]   <- !tell(declined(Booking)).
-!book(_, _)[duplicate(Ticket)]     <- !tell(already_booked(Ticket)).
-!book(Booking, _)[trouble(What)]   <- !give_up(Booking, What).
-!book(Booking, _)                  <- !give_up(Booking, unknown).

// "Nothing is booked" is said only once it is true.
+!give_up(Booking, Trouble)
   <- if (held(Booking, _, _)) { !tell(undoing(Trouble)); .wait(not held(Booking, _, _)) };
      !tell(not_booked(Trouble)).

// It goes by name, since two providers may sell the same flight or room.
+!not_yet_booked(offer(_, Query, _, service(_, Name, _), _))
   <- .wait(not held(_, _, Query));
      if (ticket(_, Offer, Code) & Offer = offer(_, Query, _, service(_, Name, _), _)) {
         .fail(duplicate(ticket(Offer, Code)))
      }.

// Straight from the provider, however fresh the cache is.
+!check_price(Offer) : Offer = offer(_, Query, Provider, _, _)
   <- !ask(Provider, learn_prices(Query));
      ?now([Offer], _, _).
-!check_price(Offer)[cause(Why)] <- .fail(trouble(with(Offer, Why))).
-!check_price(Offer)             <- .fail(trouble(with(Offer, sold_out))).

+!reserve(offer(_, Query, Provider, _, _), Reference, Price, Code)
   <- !ask(Provider, reserve(Reference, Query, Price, Code)).
-!reserve(Offer, _, _, _)[cause(Why)] <- .fail(trouble(with(Offer, Why))).
-!reserve(Offer, _, _, _)             <- .fail(trouble(with(Offer, unreachable))).

+!released(Reference, Provider)
   <- !ask(Provider, cancel(Reference));
      -ticket(Reference, _, _);
      -held(_, Reference, _).

// A question that is left open lapses, since its price does.
+approval(Id, consent(Booking, Offers, Before))
   <- !tell(needs_consent(Booking, Offers, Before));
      .wait(not approval(Id, _), 10min, _);
      !decide(Booking, no).

+!decide(Booking, yes) : approval(Id, consent(Booking, _, _)) <- .approve(Id).
+!decide(Booking, no)  : approval(Id, consent(Booking, _, _)) <- .deny(Id).
+!decide(_, _).

+!list_bookings
   <- .setof(ticket(Offer, Code), ticket(Reference, Offer, Code) & not held(_, Reference, _), Tickets);
      !tell(bookings(Tickets)).

// The same offers at their latest prices.
now([], [], []).
now([offer(_, Query, Provider, service(Id, Name, Detail), _) | Shown],
    [offer(Euros, Query, Provider, service(Id, Name, Detail), Seen) | Offers],
    [price(Id, Euros, Asked) | Prices])
   :- .age(prices(Provider, Query, Latest), Age) & Seen = (system.time - Age) div 1s &
      .member(price(Id, Euros, Asked), Latest) & now(Shown, Offers, Prices).

// What a provider knows one part of one booking by.
reference(Booking, Part, Reference)
   :- .my_name(Me) & .concat(Me, "-", Booking, "-", Part, "-", system.time div 1s, Reference).
