// A scripted provider. Its project gives it `offers(Kind)`, `delay(Time)` and `fare(Euros)`, and a
// test may set a fault. A `mute` provider books, and its answer is lost.

{ include("../adapter.asl") }

belief fault(Fault: one_of(none, down, refusing, mute)) key none.

calls(0).

+!get_schedule(_, [service("a", First, "early"), service("b", Second, "late")])
   <- !answer; .my_name(Me); .concat(Me, " 1", First); .concat(Me, " 2", Second).

// The third weekend of a month is the cheapest.
+!get_prices(Query, [price("a", Euros, Euros), price("b", Euros + 25, Euros + 25)])
   <- !count_call;
      !answer;
      ?fare(Fare);
      .term2string(Query, Text);
      if (.substring("-19", Text)) { Euros = Fare - 30 } else { Euros = Fare }.

+!reserve(_, _, _, _) : fault(refusing) <- .fail(status(409)).
+!reserve(Reference, _, _, "C0DE") <- !answer; +sold(Reference); if (fault(mute)) { .fail(error(timeout)) }.

+!cancel(Reference) <- !answer; -sold(Reference).

+!answer : delay(Time) <- .wait(Time); if (fault(down)) { .fail(error(unreachable)) }.

@[atomic] +!count_call : calls(N) <- -+calls(N + 1).

+!set_fare(Euros) <- .abolish(fare(_)); +fare(Euros).
+!set_fault(Fault) <- +fault(Fault).
