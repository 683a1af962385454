// From text to a meaning: a list of items such as want(hotel), place(to, city(lis)), act(book).

{ include("grammar.asl") }

type reading(
    Act: one_of(search, book, watch, unwatch, watches, bookings, why, reset, no, hello, thanks, help),
    Wants: list(one_of(flight, hotel, car)), InAddition: bool,
    From: optional(string), To: optional(string),
    Start: optional(string), End: optional(string), Nights: optional(int),
    LimitEuros: optional(number), OfferNumber: optional(int)).

action interpret(Today: string, Known: string, Text: string, out Reading: reading)
    via llm(language, "Read one message to a travel assistant. Today is {Today}. The trip so far: {Known}. Fill in only what this message says or changes. Write places as English city names. Write a date as YYYY-MM-DD, and a range as words such as 'May', 'weekend in May' or 'next week'. Copy an ambiguous place or date as it was typed. The message: {Text}")
    timeout 10s.

// After a failure, or if tenet.toml names no model, nobody waits for it for a while.
belief model_down shared forget_after 1min.

+!understand(Text, [pressed(Button)]) : .prefix("/", Text) & split(Text, Words) & button(Words, Button).
+!understand(Text, Meaning) <- !parse(Text, Parsed); !second_opinion(Text, Parsed, Meaning).

// Consent is never a model's to give, and a bare "yes" or "2" needs none.
+!second_opinion(_, Parsed, Parsed) : model_down | agrees(Parsed) | Parsed = [number(_)].
+!second_opinion(Text, _, Meaning) : today(Today) & iso(Today, Date)
   <- .findall(Known, wish(Slot, Value) & known(Slot, Value, Known), All);
      .concat("", All, Trip);
      interpret(Date, Trip, Text, Reading);
      !meaning(Reading, Meaning).
-!second_opinion(_, Parsed, Parsed) <- +model_down.

known(Slot, Value, Text) :- name(Value, Name) & .concat(Slot, " ", Name, Text).

// The model's places and dates go through the grammar, so it cannot make one up.
+!meaning(reading(Act, Wants, Also, From, To, Start, End, Nights, Limit, Offer), Meaning)
   <- !read_as("from ", From, A); !read_as("to ", To, B);
      !read_as("leaving ", Start, C); !read_as("until ", End, D);
      .concat(A, B, C, D, Read);
      .findall(Item, .member(Item, Read) & is_wish(Item) |
                     .member(Kind, Wants) & Item = want(Kind) |
                     Also == true & Item = also |
                     .member(Item, [nights(Nights), limit(Limit), choice(Offer)]) &
                        not .member(Item, [nights(none), limit(none), choice(none)]), Items);
      Meaning = [act(Act), other | Items].

+!read_as(_, none, []).
+!read_as(Lead, Text, Items) <- .concat(Lead, Text, Phrase); !parse(Phrase, Items).

button(["/", "book", Line, N], book(Line, N)).
button(["/", "why", Line, N],  why(Line, N)).
button(["/", "yes", Booking],  decide(Booking, yes)).
button(["/", "no", Booking],   decide(Booking, no)).
