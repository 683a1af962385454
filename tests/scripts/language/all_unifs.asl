// With `all_unifs`, every solution of the context is an option; `priority` is only data.
select__option(Event, _, Plan, _) :-
  not { +!pick } = Event | Plan = { @_ +!pick : n(N) <- _ } & N > 1.
n(1). n(2). n(3).
!main.

+!main <- !pick; !ranked.
@each[all_unifs] +!pick : n(N) <- .print(N).
@low[priority(1)] +!ranked <- .print(low).
@high[priority(9), breakpoint] +!ranked <- .print(high).

// expect: 2
// expect: low
