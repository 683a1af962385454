// One user's conversational agent. It turns chat into goals for the assistant, and the assistant's
// news into replies. It never calls a provider.

{ include("language/understanding.asl") }
{ include("language/wording.asl") }
{ include("wishes.asl") }
{ include("transcript.asl") }

belief asking(Slot: atom) key none.
belief offered(Line: int, Results: term) key Line forget_after 1d.
belief searching(Line: int, Summary: string) key Line forget_after 1d.
belief watching(Watch: int, Summary: string, Limit: number) key Watch.
belief awaiting_consent(Booking: int) key none.

// Messages are taken one at a time, in the order in which they came.
desire hear(Message, Text) conflicts hear(_, _).

+!hear(_, Text)
   <- !note_down(Text);
      !understand(Text, Meaning);
      !respond(Meaning).
-!hear(_, _) <- !say(puzzled).

// ---- From the user: the first plan that fits ----

+!respond([pressed(book(Line, N))])         <- !choose(Line, N).
+!respond([pressed(why(Line, N))])          <- !explain(Line, N).
+!respond([pressed(decide(Booking, Word))]) <- !decide(Booking, Word).

// Only a message that says nothing else is consent: "yes, but on Friday" is not.
+!respond(Meaning) : awaiting_consent(Booking) & agrees(Meaning) <- !decide(Booking, yes).
+!respond(Meaning) : awaiting_consent(Booking) & refuses(Meaning) <- !decide(Booking, no).

+!respond(Meaning) : asking(Slot) & .delete(other, Meaning, Gist) & answers(Gist, Slot, Value)
   <- +wish(Slot, Value);
      !proceed.

+!respond(Meaning) : .member(act(unwatch), Meaning)
   <- .abolish(watching(_, _, _));
      !delegate(stop_watching);
      !say(stopped_watching).

+!respond(Meaning) : .member(act(why), Meaning) & latest(Line) & pick(Meaning, N)
   <- !explain(Line, N).

+!respond(Meaning) : chooses(Meaning) & latest(Line) & pick(Meaning, N)
   <- !choose(Line, N).

+!respond(Meaning) : .member(act(Act), Meaning) & aside(Act, Goal) <- !Goal.

+!respond(Meaning) : .member(Item, Meaning) & is_wish(Item)
   <- !withdraw_question;
      if (.member(party(N), Meaning) & N > 1) { !say(one_traveller) };
      !take_in(Meaning);
      !proceed.

+!respond(Meaning) : .member(act(Act), Meaning) & small_talk(Act) <- !say(Act).
+!respond(_) : awaiting_consent(_) <- !say(yes_or_no).
+!respond(_) : asking(_) <- !proceed.
+!respond(_) <- !say(puzzled).

aside(bookings, delegate(list_bookings)).
aside(watches,  list_watches).
aside(reset,    start_over).
aside(unsold,   say(not_sold)).
aside(unbook,   say(cannot_unbook)).

agrees(Meaning)  :- .member(act(Act), Meaning) & .member(Act, [yes, book]) &
                    .difference(Meaning, [act(yes), act(book), act(thanks)], []).
refuses(Meaning) :- .member(act(Act), Meaning) & .member(Act, [no, reset, unbook]) &
                    not (.member(Item, Meaning) & is_wish(Item)).

// "Book the second flight" chooses an offer, and "book a flight to Rome" does not.
chooses(Meaning)
   :- (.member(act(book), Meaning) | .member(choice(_), Meaning) | Meaning = [number(_)]) &
      not .member(act(no), Meaning) &
      not (.member(Item, Meaning) & is_wish(Item) & not (Item = want(Kind) & wants(Kind))).

pick(Meaning, N) :- .member(choice(N), Meaning) | .member(number(N), Meaning) | N = 1.

latest(Line) :- .max(Each, offered(Each, _), Line).

// ---- Asking for what is missing, and handing over ----

+!proceed : doubt(Slot, Question) <- +asking(Slot); !say(Question).

+!proceed : wish(alert, _) & wish(limit, Limit)
   <- ?trips(Trips); ?summary(Summary); ?last_start(Day);
      -asking(_); -wish(alert, _); -wish(limit, _);
      !say(will_watch(Summary, Limit), Watch);
      +watching(Watch, Summary, Limit);
      !delegate(keep_watch(Watch, Trips, Limit, (Day + 1) * 1d)).

+!proceed
   <- ?trips(Trips); ?summary(Summary);
      -asking(_);
      !new_line(Line);
      +searching(Line, Summary);
      !delegate(search(Line, Trips)).

+!choose(Line, N) : shown(Line, N, option(_, Offers))
   <- !withdraw_question;
      !say(checking_price, Booking);
      !delegate(book(Booking, Offers)).
+!choose(_, _) <- !say(no_such_offer).

+!decide(Booking, Word) : awaiting_consent(Booking)
   <- -awaiting_consent(Booking);
      if (Word == yes) { !say(booking) };
      !delegate(decide(Booking, Word)).
+!decide(_, _) <- !say(question_closed).

+!withdraw_question : awaiting_consent(Booking) <- !decide(Booking, no).
+!withdraw_question.

+!explain(Line, N) : shown(Line, N, _) & offered(Line, Results) <- !say(because(N, Results)).
+!explain(_, _) <- !say(no_such_offer).

+!list_watches <- .findall(watch(What, Limit), watching(_, What, Limit), All); !say(watches(All)).

+!start_over <- .abolish(wish(_, _)); .abolish(wants(_)); -asking(_); !say(reset).

shown(Line, N, Option)
   :- offered(Line, results(Options, _, _, _)) & .nth(I, Options, Option) & N == I + 1.

+!delegate(Goal) : user(User)
   <- .concat("assistant_", User, Assistant);
      .send(Assistant, achieve, Goal).

// ---- From the assistant ----

@[atomic] +!report(News) <- !pass_on(News).

// Better results replace the earlier ones in the same line of the chat.
+!pass_on(found(Line, Results)) : searching(Line, Summary)
   <- +offered(Line, Results);
      !write(Line, found(Line, Summary, Results)).

+!pass_on(fell(Watch, Results)) : watching(Watch, Summary, Limit)
   <- -watching(Watch, _, _);
      !new_line(Line);
      +offered(Line, Results);
      !write(Line, fell(Line, Summary, Limit, Results)).

+!pass_on(never_fell(Watch)) : watching(Watch, Summary, Limit)
   <- -watching(Watch, _, _);
      !say(never_fell(Summary, Limit)).

+!pass_on(needs_consent(Booking, Offers, Before))
   <- +awaiting_consent(Booking);
      !say(needs_consent(Booking, Offers, Before)).

+!pass_on(declined(Booking)) <- -awaiting_consent(Booking); !say(declined).

+!pass_on(News) : text(News, _) <- !say(News).
+!pass_on(_).    // of a watch that has just been called off
