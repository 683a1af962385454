// `select__option` filters the options, and the first survivor wins.
{ include("lib/probe.asl") }
select__option(Event, _, Plan, _) :-
  not { +!pick(_) } = Event | Plan = { @Label +!_ : _ <- _ } & _[good] = Label.
n(1). n(2).
!main.

+!main <- !pick(a); !error_of({ !pick(b) }).

@plain +!pick(_) <- .print(plain).
@better[good] +!pick(a) : n(N) <- .print(better, N).
@best[good] +!pick(a) <- .print(best).

// expect: better1
// expect: no_option
