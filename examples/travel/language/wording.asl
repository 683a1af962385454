// Everything that the agent says. A text is a list of pieces, some of which `name` puts in words.

text(hello,   ["Hello! I can find and book flights, hotels and cars. Where would you like to go?"]).
text(help,    ["Try “London to Lisbon on Friday”, “a hotel in Rome for 3 nights”, “the cheapest ",
               "weekend in May” or “tell me if it falls under 120”. What are you looking for?"]).
text(thanks,  ["You’re welcome."]).
text(no,      ["All right. What would you like instead?"]).
text(reset,   ["Let’s start again. Where would you like to go?"]).
text(puzzled, ["Sorry, I didn’t follow. Are you looking for a flight, a hotel or a car?"]).
text(not_sold, ["I only know flights, hotels and cars. Would one of those do?"]).
text(one_traveller, ["I can only book for one traveller, so these prices are for one."]).

small_talk(help).  small_talk(hello).  small_talk(thanks).  small_talk(no).

text(missing(to),    ["Where are you going?"]).
text(missing(from),  ["Where are you flying from?"]).
text(missing(start), ["When would you like to go?"]).
text(missing(end),   ["For how many nights, or until when?"]).
text(missing(limit), ["Under what price, in euros, shall I tell you?"]).
text(which(Values),  ["Do you mean ", any_of(Values), "?"]).
text(same_place,     ["That is where you are going. Where are you flying from?"]).
text(bad_start,      ["I need a real date within the next year. When would you like to go?"]).
text(bad_end,        ["I can do stays of 1 to 60 nights. When are you coming back?"]).
text(no_such_place(Slot, Word), ["I don’t know a place called “", Word, "”. " | Question])
   :- text(missing(Slot), Question).

text(found(_, What, results([], _, Unheard, searching)), [What, ": asking ", providers(Unheard), "…"]).
text(found(_, What, results([], _, Unheard, finished)), [What, ": I found nothing.", silent(Unheard)]).
text(found(_, What, results(_, _, Unheard, searching)),
     [What, ": the best so far. Still asking ", providers(Unheard), "…"]).
text(found(_, What, results(_, Compared, Unheard, finished)),
     [What, ": the best of ", Compared, " offers.", silent(Unheard)]).
text(no_such_offer, ["I have no such offer. Which one do you mean?"]).

text(because(N, results(Options, Compared, Unheard, _)),
     ["I rank by total price, and compared ", Compared, " offers. ", standing(N, Options), " ",
      all_of(Sources), ".", silent(Unheard)])
   :- .nth(N - 1, Options, option(_, Offers)) & .findall(source(O), .member(O, Offers), Sources).

text(will_watch(What, Limit), [What, ": I’ll tell you if it falls under ", euros(Limit), "."]).
text(fell(_, What, Limit, _), [What, " is now under ", euros(Limit), "."]).
text(never_fell(What, Limit), [What, " never fell under ", euros(Limit), ". I’ve stopped watching."]).
text(stopped_watching,        ["I’ve stopped watching prices for you."]).
text(watches([]),             ["I’m not watching any prices for you."]).
text(watches(Watches),        ["I’m watching ", all_of(Watches), "."]).

text(checking_price, ["Let me check that price again."]).
text(needs_consent(_, Offers, Before), ["It is still ", euros(Before), ". Shall I book it?"])
   :- sum(Offers, Now) & math.abs(Now - Before) < 0.005.
text(needs_consent(_, Offers, Before),
     ["The price has changed from ", euros(Before), " to ", euros(Now), ". Shall I book it?"])
   :- sum(Offers, Now).
text(yes_or_no,           ["Shall I book it? Please say yes or no."]).
text(question_closed,     ["That question is no longer open."]).
text(declined,            ["I haven’t booked it."]).
text(booking,             ["Booking it now."]).
text(booked(Tickets),     ["Booked: ", all_of(Tickets), "."]).
text(undoing(Trouble),    [Trouble, " I’m cancelling the rest of the trip."]).
text(not_booked(Trouble), [Trouble, " Nothing is booked."]).
text(already_booked(Ticket), ["You already have ", Ticket, ", so I won’t book it again."]).
text(bookings([]),        ["You have no bookings."]).
text(bookings(Tickets),   ["You have ", all_of(Tickets), "."]).
text(cannot_unbook,       ["I can’t cancel a confirmed booking. Please give its code to the provider."]).

// ---- Lines, with their cards and buttons ----

line(Id, What, line(Id, assistant, Text, Busy, Cards, Buttons))
   :- text(What, Pieces) & joined(Pieces, Text) &
      (What = found(_, _, results(_, _, _, searching)) & Busy = true | Busy = false) &
      .findall(Card, card(What, Card), Cards) & .findall(Button, reply(What, Button), Buttons).

card(What, card(Euros, Items, [button("Book", Book), button("Why this?", Why)]))
   :- (What = found(Line, _, Results) | What = fell(Line, _, _, Results)) &
      Results = results(Options, _, _, _) & .nth(I, Options, option(Euros, Offers)) &
      items(Offers, Items) &
      .concat("/book ", Line, " ", I + 1, Book) & .concat("/why ", Line, " ", I + 1, Why).
card(needs_consent(_, Offers, _), card(Euros, Items, [])) :- sum(Offers, Euros) & items(Offers, Items).

items([], []).
items([offer(Euros, Query, Provider, service(_, Name, Detail), Seen) | Offers],
      [item(Name, Text, Provider, Euros, Seen) | Items])
   :- joined([Query, " · ", Detail], Text) & items(Offers, Items).

reply(needs_consent(Booking, _, _), button("Yes, book it", Says)) :- .concat("/yes ", Booking, Says).
reply(needs_consent(Booking, _, _), button("No", Says))           :- .concat("/no ", Booking, Says).
reply(which(Values), button(Name, Name)) :- .member(Value, Values) & joined([Value], Name).

sum(Offers, math.sum(Each)) :- .findall(Euros, .member(offer(Euros, _, _, _, _), Offers), Each).

// "Flight and hotel, London to Lisbon, Fri 14 May, 2 nights"
summary(Text)
   :- .findall(Kind, .member(Kind, [flight, hotel, car]) & wants(Kind), Kinds) &
      wish(to, To) & wish(start, Start) & first_start(Day) &
      (wants(flight) & wish(from, From) & Where = [From, " to ", To] | Where = [To]) &
      (stay(Day, Nights) & Stay = [", ", count(Nights, "night")] | Stay = []) &
      joined([capital(all_of(Kinds)), ", ", Where, ", ", Start, Stay], Text).

// ---- Pieces ----

joined([], "").
joined([Piece | Pieces], Text) :- name(Piece, Head) & joined(Pieces, Tail) & .concat(Head, Tail, Text).

name(Piece, Piece) :- .string(Piece).
name(Piece, Text)  :- .list(Piece) & joined(Piece, Text).
name(Piece, Text)  :- (.number(Piece) | .atom(Piece)) & Piece \== unknown & .concat("", Piece, Text).
name(Piece, Text)  :- reads(Piece, Pieces) & joined(Pieces, Text).
name(capital(Piece), Text)
   :- name(Piece, Lower) & .nth(0, Lower, Initial) & .upper_case(Initial, Upper) &
      .delete(0, Lower, Rest) & .concat(Upper, Rest, Text).

reads(city(Code), [Name]) :- city(Code, Name, _).
reads(day(Day), [Weekday, " ", D, " ", Month])
   :- weekday(Day, W) & .nth(W, ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"], Weekday) &
      date(Day, _, M, D) &
      .nth(M - 1, ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"], Month).
reads(days(A, B),     ["any day from ", day(A), " to ", day(B)]).
reads(weekends(A, B), ["any weekend from ", day(A), " to ", day(B)]).

reads(flight(From, To, Date), [city(From), " to ", city(To), ", ", day(Day)]) :- iso_day(Date, Day).
reads(hotel(City, Date, N), [city(City), ", ", day(Day), ", ", count(N, "night")]) :- iso_day(Date, Day).
reads(car(City, Date, N),   [city(City), ", ", day(Day), ", ", count(N, "day")])   :- iso_day(Date, Day).

reads(ticket(offer(_, Query, _, service(_, Name, _), _), Code), [Name, " (", Query, ") with code ", Code]).
reads(watch(What, Limit), ["“", What, "” for a price under ", euros(Limit)]).
reads(source(offer(_, _, Provider, service(_, Name, _), Seen)),
      [capital(Provider), " priced ", Name, " ", ago(system.time div 1s - Seen)]).

reads(with(offer(_, _, _, service(_, Name, _), _), sold_out), [Name, " is sold out."]).
reads(with(offer(_, _, Provider, service(_, Name, _), _), Why), [capital(Provider), Did, Name, "."])
   :- Why == refused & Did = " turned down " | Why \== refused & Did = " did not confirm ".
reads(unknown, ["Something went wrong."]).

reads(standing(1, [_]), ["This is the cheapest."]).
reads(standing(1, [option(A, _), option(A, _) | _]), ["None is cheaper than this."]).
reads(standing(1, [option(A, _), option(B, _) | _]), ["This is the cheapest, by ", euros(B - A), "."]).
reads(standing(N, [option(Least, _) | Others]),
      ["This is number ", N, ", and costs ", euros(Euros - Least), " more than the cheapest."])
   :- N > 1 & .nth(N - 2, Others, option(Euros, _)).

reads(providers(Names), [all_of(Capitals)]) :- .findall(capital(N), .member(N, Names), Capitals).
reads(silent([]), []).
reads(silent([P | Ps]), [" No answer from ", providers([P | Ps]), "."]).

reads(ago(S), ["just now"])                          :- S < 60.
reads(ago(S), [count(S div 60, "minute"), " ago"])   :- S >= 60 & S < 7200.
reads(ago(S), [count(S div 3600, "hour"), " ago"])   :- S >= 7200.

reads(euros(X), ["€", Cents div 100])  :- Cents = math.round(X * 100) & Cents mod 100 == 0.
reads(euros(X), ["€", Cents div 100, ".", Cents mod 100 div 10, Cents mod 10])
   :- Cents = math.round(X * 100) & Cents mod 100 > 0.

reads(count(1, Unit), [1, " ", Unit]).
reads(count(N, Unit), [N, " ", Unit, "s"]) :- N \== 1.

reads(all_of(Items), [series(Items, " and ")]).
reads(any_of(Items), [series(Items, " or ")]).
reads(series([], _), []).
reads(series([A], _), [A]).
reads(series([A, B], Last), [A, Last, B]).
reads(series([A, B, C | More], Last), [A, ", ", series([B, C | More], Last)]).
