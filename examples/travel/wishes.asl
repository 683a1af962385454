// The trip as the user has described it so far. Each slot has one value, so a correction is just
// a newer belief.
//
//   from, to   city(Code)
//   start      day(Day), days(First, Last) or weekends(First, Last)
//   end        nights(N), or a date that is read against the start
//   limit      euros, with `alert` if the user wants to be told of them
//
// A slot may also hold either(Values) or unknown(Word), which the agent has to ask about.

belief wish(Slot: one_of(from, to, start, end, limit, alert), Value: term) key Slot.
belief wants(Kind: one_of(flight, hotel, car)).

is_wish(Item)
   :- .member(Item, [want(_), without(_), place(_, _), date(_, _), nights(_), limit(_),
                     one_way, round_trip, weekend, travel, act(watch), shift(_), stretch(_), swap]).

+!take_in(Meaning)
   <- if (another_trip(Meaning)) { -wish(start, _); -wish(end, _); -wish(alert, _) };
      if (other_kinds(Meaning)) { .abolish(wants(_)) };
      for (.member(Item, Meaning)) { !take(Item, Meaning) };
      if (not wants(_) | journey(Meaning)) { +wants(flight) }.

// "A trip from Berlin to Lisbon with a hotel" does not say "flight", but means one.
journey(Meaning)
   :- .member(place(Role, _), Meaning) & Role \== to & .member(place(to, city(_)), Meaning) &
      not .member(without(flight), Meaning) &
      (not .member(want(car), Meaning) | .member(want(hotel), Meaning)).

another_trip(Meaning)
   :- wish(to, _) & not asking(_) & .member(want(_), Meaning) &
      .member(place(Role, _), Meaning) & Role \== from &
      not .member(also, Meaning) & not .member(instead, Meaning).

// In "fly on Friday instead", the flight is not news, and the hotel is still wanted.
other_kinds(Meaning)
   :- .member(want(Kind), Meaning) & not .member(also, Meaning) &
      (not wants(Kind) | another_trip(Meaning) | .member(only, Meaning)).

+!take(want(Kind), _)    <- +wants(Kind).
+!take(without(Kind), _) <- -wants(Kind).
+!take(nights(N), _)     <- +wish(end, nights(N)).
// A price with nothing else to search for can only be one to wait for.
+!take(limit(Euros), Meaning) : not (.member(Item, Meaning) & is_wish(Item) & not Item = limit(_))
   <- +wish(limit, Euros); +wish(alert, yes).
+!take(limit(Euros), _)  <- +wish(limit, Euros).
+!take(act(watch), _)    <- +wish(alert, yes).
+!take(one_way, _)       <- -wish(end, _).
+!take(shift(N), _) : wish(start, day(Day))  <- +wish(start, day(Day + N)).
+!take(stretch(N), _) : first_start(Day) & stay(Day, Nights) <- +wish(end, nights(Nights + N)).
+!take(swap, _) : wish(from, A) & wish(to, B) <- +wish(from, B); +wish(to, A).
+!take(round_trip, _) : not wish(end, _) <- +wish(end, open).

// A word that is no place does not displace one that is: "I want to relax in Rome".
+!take(place(Role, unknown(_)), Meaning)
   : .member(place(Other, Place), Meaning) & not Place = unknown(_) & .member(Other, [Role, any]).
+!take(place(any, Place), Meaning) : role(Meaning, Slot) <- +wish(Slot, Place).
+!take(place(Slot, Place), _) <- +wish(Slot, Place).

+!take(date(end, Date), _) <- +wish(end, Date).
+!take(date(any, Date), Meaning)
   : asking(end) & not .member(instead, Meaning) & not .member(date(end, _), Meaning)
   <- +wish(end, Date).
+!take(date(_, days(A, B)), Meaning) : .member(weekend, Meaning) <- +wish(start, weekends(A, B)).
+!take(weekend, _) : wish(start, days(A, B)) <- +wish(start, weekends(A, B)).
+!take(weekend, Meaning) : not .member(date(_, _), Meaning) & today(Today)
   <- +wish(start, weekends(Today, Today + 27)).
+!take(date(_, Date), _) : start(Date, Start) <- +wish(start, Start).
+!take(_, _).

// What a place means without "from" or "to".
role(Meaning, from) :- .member(place(to, Place), Meaning) & not Place = unknown(_).
role(Meaning, from) :- asking(from) & not .member(instead, Meaning).
role(_, to).

// "Make that Friday" means the Friday in the week of the trip, and "the 14th" that of its month.
start(weekday(W), day(Day)) :- first_start(Near) & Day = Near - (Near + 3) mod 7 + W &
                               today(Today) & Day >= Today.
start(nth(D), day(Day))     :- first_start(Near) & date(Near, Y, M, _) & day(Y, M, D, Day) &
                               today(Today) & Day >= Today.
start(either(Dates), either(Starts))
   :- .findall(day(Day), .member(Date, Dates) & today(Today) & next(Date, Today, Day), Starts) &
      Starts = [_, _ | _].
start(Date, day(Day))       :- today(Today) & next(Date, Today, Day).
start(days(A, B), days(A, B)).
start(weekends(A, B), weekends(A, B)).
start(_, impossible).

// ---- What has to be asked, most urgent first ----

doubt(Slot, which(Values))        :- .member(Slot, [to, from, start]) & needs(Slot) &
                                     wish(Slot, either(Values)).
doubt(Slot, no_such_place(Slot, Word)) :- wish(Slot, unknown(Word)) & needs(Slot).
doubt(Slot, missing(Slot))        :- needs(Slot) & not wish(Slot, _).
doubt(from, same_place)           :- wants(flight) & wish(from, City) & wish(to, City).
doubt(start, bad_start)           :- not starts(_).
doubt(end, missing(end))          :- wish(end, open).
doubt(end, bad_end)               :- wish(end, _) & not (starts(Day) & stay(Day, _)).

needs(to).
needs(from)  :- wants(flight).
needs(start).
needs(end)   :- (wants(hotel) | wants(car)) & not wish(start, weekends(_, _)).
needs(limit) :- wish(alert, _).

// Short answers, which mean something only after the question.
answers(Meaning, Slot, Value) :- wish(Slot, either(Values)) & picks(Meaning, Values, Value).
answers([number(N)], end, nights(N)).
answers([number(N)], limit, N).
answers([number(D)], start, Start) :- start(nth(D), Start).

picks([act(yes)], [Value], Value).
picks([Item], Values, Value)
   :- .member(Item, [number(N), choice(N)]) & .nth(I, Values, Value) & N == I + 1.
picks([place(_, Place)], Values, Value)
   :- (Place = either(Named) | Named = [Place]) & .intersection(Values, Named, [Value]).

// ---- The wishes as trips for the assistant ----

trips(Trips) :- .setof(Trip, starts(Day) & trip(Day, Trip), Trips).

trip(Day, Trip) :- .findall(Query, leg(Day, Query), Trip) & (stay(Day, _) | not wish(end, _)).

leg(Day, flight(From, To, Date))
   :- wants(flight) & wish(from, city(From)) & wish(to, city(To)) & iso(Day, Date).
leg(Day, flight(To, From, Date))
   :- wants(flight) & wish(from, city(From)) & wish(to, city(To)) &
      stay(Day, Nights) & iso(Day + Nights, Date).
leg(Day, hotel(City, Date, Nights))
   :- wants(hotel) & wish(to, city(City)) & iso(Day, Date) & stay(Day, Nights).
leg(Day, car(City, Date, Days))
   :- wants(car) & wish(to, city(City)) & iso(Day, Date) & stay(Day, Days).

// The days on which the trip may start, up to a year ahead. A weekend starts on its Friday.
starts(Day) :- wish(start, Start) & within(Start, Day) &
               today(Today) & Day >= Today & Day <= Today + 366.

within(day(Day), Day).
within(days(First, Last), Day)     :- .range(Day, First, Last).
within(weekends(First, Last), Day) :- .range(Day, First, Last) & weekday(Day, 4).

first_start(Day) :- .min(Each, starts(Each), Day).
last_start(Day)  :- .max(Each, starts(Each), Day).

stay(_, Nights)   :- wish(end, nights(Nights)) & Nights >= 1 & Nights <= 60.
stay(Day, Nights) :- wish(end, Date) & .min(Each, next(Date, Day + 1, Each), End) &
                     Nights = End - Day & Nights >= 1 & Nights <= 60.
stay(_, 2)        :- not wish(end, _) & wish(start, weekends(_, _)).
