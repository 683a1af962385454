// Keeping another agent's beliefs up to date with the answers to a query.
{ include("$tenet/protocols/conversation.asl") }

// For the program to add to.
subscribe::allows(_, _) :- false.

+!subscribe::start(Publisher, Query, Timeout)
   <- undo { !subscribe::stop(Publisher, Query) };
      !conversation::call(Publisher, subscribe::enrol(Query), Timeout).

+!subscribe::stop(Publisher, Query) <- !conversation::tell(Publisher, subscribe::leave(Query)).

// The publisher's side. Each plan is atomic, so that changes go out in the order they came in.

// `allows` may narrow the query, which must not bind the subscriber's variables.
@subscribe_enrol[atomic]
+!subscribe::enrol(Asked)[source(Reader)]
    : .rename_apart(Asked, Query) & subscribe::allows(Reader, Query)
   <- +subscribe::reader(Reader, Query).
+!subscribe::enrol(Query)
   <- .concat("it does not publish ", Query, Text);
      .fail(error(refused), error_msg(Text)).

@subscribe_leave[atomic]
+subscribe::leave(Query)[source(Reader)] <- .abolish(subscribe::reader(Reader, Query)).

derive subscribe::news(Reader, Fact) when subscribe::reader(Reader, Fact) & Fact.

@subscribe_added[atomic]   +subscribe::news(Reader, Fact) <- !subscribe::pass(Reader, tell, Fact).
@subscribe_removed[atomic] -subscribe::news(Reader, Fact) <- !subscribe::pass(Reader, untell, Fact).

+!subscribe::pass(Reader, How, Fact) : .tenet.is_alive(Reader) <- .send(Reader, How, Fact).
+!subscribe::pass(Reader, _, _) <- .abolish(subscribe::reader(Reader, _)).
