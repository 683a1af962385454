// A bag of tuples, each a name and its values. Of those that match, the oldest is taken or read.
own::serial(0).

@[variadic]
+!out([Written|Values]) : own::serial(Serial)
   <- .tenet.name(Written, Name);
      -+own::serial(Serial + 1);
      +>own::tuple(Name, Values, Serial).

// These two wait for a match.
@[variadic] +!in(Pattern) <- !own::await(Pattern, Serial); -own::tuple(_, _, Serial).
@[variadic] +!rd(Pattern) <- !own::await(Pattern, _).

// These two fail without one.
@[variadic] +!inp(Pattern) <- !own::probe(Pattern, Serial); -own::tuple(_, _, Serial).
@[variadic] +!rdp(Pattern) <- !own::probe(Pattern, _).

+!own::await([Written|Values], Serial)
   <- .tenet.name(Written, Name);
      .wait(own::tuple(Name, Values, Serial)).

+!own::probe([Written|Values], Serial)
    : .tenet.name(Written, Name) & own::tuple(Name, Values, Serial).
+!own::probe(_, _) <- .refuse("no_match").
