// The agents together, against scripted providers. Today is Saturday, 1 January 2000.

{ include("user.asl") }

best(Euros) :- last_line(line(_, _, _, _, [card(Euros, _, _) | _], _)).
busy        :- last_line(line(_, _, _, true, _, _)).

+!reply_has(Part) : replied(Part).
+!reply_has(Part) : last_line(line(_, _, Text, _, _, _)) <- !assert_equals(Part, Text).

+!exchange(Text, Part) <- !type(Text); !reply_has(Part).
+!settled(Text) <- !type(Text); .wait(1min).

+!afresh
   <- for (.member(P, [swift, slow, inn])) { .send(P, achieve, set_fault(none)) };
      .send(slow, achieve, set_fare(110));
      .wait(31min);
      !type("start over").

+!calls(Provider, N) <- .send(Provider, askOne, calls(_), calls(N)).
+!sold(Provider, N)  <- .send(Provider, askAll, sold(_), All); N = .length(All).
+!sales([A, B, C])   <- !sold(swift, A); !sold(slow, B); !sold(inn, C).
+!new_sales([A, B, C], New)
   <- !sales([X, Y, Z]); !assert_true([X - A, Y - B, Z - C] == New).

// ---- Conversation ----

@[test] +!it_asks_for_what_is_missing
   <- !exchange("I need a hotel", "Where are you going?");
      !exchange("Rome", "When");
      !exchange("3 March", "how many nights");
      !exchange("2", "Hotel, Rome, Fri 3 Mar, 2 nights").

@[test] +!it_takes_corrections
   <- !afresh;
      !exchange("London to Oslo on Wednesday 10 May", "London to Oslo, Wed 10 May");
      !exchange("make that Friday", "London to Oslo, Fri 12 May");
      !exchange("actually Riga, not Oslo", "London to Riga, Fri 12 May");
      !exchange("back on the 15th", "Fri 12 May, 3 nights");
      !exchange("and a hotel", "Flight and hotel, London to Riga");
      !exchange("no flights", "Hotel, Riga");
      !exchange("Paris to Riga in 45 days", "Flight and hotel, Paris to Riga, Tue 15 Feb").

@[test] +!it_asks_which_is_meant
   <- !afresh;
      !exchange("from Lodnon to Santiago on 5/6", "Santiago, Chile or Santiago de Compostela?");
      !exchange("Spain", "Do you mean London?");
      !exchange("yes", "Mon 5 Jun or Sat 6 May?");
      !exchange("the second", "London to Santiago de Compostela, Sat 6 May").

@[test] +!it_refuses_what_cannot_be
   <- !afresh;
      !exchange("Paris to Atlantis on 30 February", "“atlantis”");
      !exchange("Paris", "That is where you are going");
      !exchange("Berlin", "a real date");
      !exchange("from 9 June to 2000-06-01", "1 to 60 nights").

// ---- Searching ----

@[test] +!better_answers_replace_earlier_ones
   <- !afresh;
      !exchange("Berlin to Vienna on 2 June", "asking Slow and Swift");
      .wait(1s);  !assert_true(best(130) & busy);
      .wait(9s);  !assert_true(best(110) & not busy);
      !exchange("why the second one?", "costs €20 more").

@[test] +!a_fresh_answer_needs_no_call_and_a_stale_one_shows_meanwhile
   <- !afresh;
      !settled("Berlin to Prague on 2 June");
      !calls(slow, Before);
      !type("Berlin to Prague on 2 June");
      !assert_true(best(110) & not busy);
      !calls(slow, Before);
      .send(slow, achieve, set_fare(90));
      .wait(6min);
      !type("Berlin to Prague on 2 June");
      !assert_true(best(110) & busy);
      .wait(11s);
      !assert_true(best(90) & not busy).

@[test] +!users_who_ask_the_same_share_a_call
   <- !afresh;
      !calls(slow, Before);
      .send(chat_bob, achieve, type("Dublin to Madrid on 7 July"));
      .wait(2s);
      !settled("Dublin to Madrid on 7 July");
      !assert_true(best(110));
      !calls(slow, After); !assert_equals(Before + 1, After).

@[test] +!a_dead_provider_costs_only_its_offers
   <- !afresh;
      .send(slow, achieve, set_fault(down));
      !settled("Dublin to Milan on 7 July");
      !reply_has("No answer from Slow"); !assert_true(best(130) & not busy).

@[test] +!it_finds_the_cheapest_weekend
   <- !afresh;
      !settled("the cheapest weekend in May from Oslo to Athens");
      ?last_line(line(_, _, _, _, Cards, _));
      !assert_equals(4, .length(Cards));
      Cards = [card(190, [item(_, Out, _, _, _), item(_, Back, _, _, _)], _) | _];
      !assert_true(.substring("Fri 19 May", Out) & .substring("Sun 21 May", Back)).

@[test] +!what_is_asked_most_is_kept_fresh
   <- !afresh;
      for (.range(_, 1, 3)) { !settled("Riga to Porto on 8 August") };
      !settled("Riga to Porto on 9 August");
      .wait(12min);
      !type("Riga to Porto on 8 August"); !assert_true(best(110) & not busy);
      !type("Riga to Porto on 9 August"); !assert_true(busy).

// ---- Watching ----

@[test] +!it_tells_once_when_the_price_falls
   <- !afresh;
      !settled("Geneva to Warsaw on 1 September");
      !exchange("tell me if it falls under 100", "if it falls under €100");
      .wait(11min); !reply_has("if it falls");
      .send(slow, achieve, set_fare(95));
      .wait(6min);  !reply_has("is now under €100"); !assert_true(best(95));
      ?lines(Count); .wait(10min); !assert_true(lines(Count)).

@[test] +!a_watch_can_be_called_off
   <- !afresh;
      !exchange("watch Geneva to Tokyo on 1 September", "Under what price");
      !exchange("100", "under €100");
      !exchange("stop watching", "stopped");
      .send(slow, achieve, set_fare(95));
      .wait(10min); !reply_has("stopped").

// ---- Booking ----

@[test] +!it_books_only_after_consent_to_the_new_price_and_only_once
   <- !afresh; !sales(Before);
      !settled("Boston to Chicago on 3 October");
      ?latest(Offers);
      .send(slow, achieve, set_fare(120));
      !settled("book it"); !reply_has("changed from €110 to €120");
      !exchange("hmm, maybe", "yes or no");
      !new_sales(Before, [0, 0, 0]);
      !settled("yes"); !reply_has("Booked: slow 1");
      .concat("/book ", Offers, " 1", Again);
      !settled(Again); !reply_has("You already have");
      !new_sales(Before, [0, 1, 0]);
      !exchange("my bookings", "code C0DE").

@[test] +!no_silence_and_a_correction_are_not_consent
   <- !afresh; !sales(Before);
      !settled("Boston to Chicago on 4 October");
      !settled("book 1"); !settled("don't book it"); !reply_has("haven’t booked");
      !settled("book 1"); .wait(10min); !reply_has("haven’t booked");
      !settled("book 1"); ?awaiting_consent(Old);
      !settled("yes but on Friday");
      !settled("book 1");
      .concat("/yes ", Old, Press); !exchange(Press, "no longer open");
      !settled("no");
      !new_sales(Before, [0, 0, 0]).

@[test] +!a_failed_hotel_cancels_the_flights
   <- !afresh; !sales(Before);
      .send(inn, achieve, set_fault(refusing));
      !settled("flight and hotel, Boston to Dubai, 5-8 November");
      !settled("book 1"); !settled("yes");
      !reply_has("Inn turned down inn 1. Nothing is booked.");
      !new_sales(Before, [0, 0, 0]).

@[test] +!a_booking_with_no_answer_is_cancelled_however_long_that_takes
   <- !afresh; !sales(Before);
      .send(inn, achieve, set_fault(mute));
      !settled("flight and hotel, Boston to Dubai, 6-8 November");
      !settled("book 1"); !type("yes");
      .wait(24s);
      .send(inn, achieve, set_fault(down));
      .wait(5min);
      !reply_has("I’m cancelling"); !new_sales(Before, [0, 0, 1]);
      .send(inn, achieve, set_fault(none));
      .wait(2min);
      !reply_has("Nothing is booked"); !new_sales(Before, [0, 0, 0]).
