// Lists taken as sets.
{ include("lib/probe.asl") }
!main.

+!main <-
  !answers(L, .union([c, a, a], [b, 1, c], L));  // expect: [[1,a,b,c]]
  !answers(L, .union([], [], L));  // expect: [[]]
  !answers(L, .intersection([c, a, a, b], [a, c, d], L));  // expect: [[a,c]]
  !answers(L, .intersection([p[x]], [p], L));  // expect: [[]]
  !answers(L, .difference([c, a, a, b], [b, d], L));  // expect: [[a,c]]
  !answers(L, .difference([f(1)], [f(_)], L));  // expect: [[f(1)]]
  !error_of({ .union(a, [], _) });  // expect: wrong_arguments
  !error_of({ .intersection([], a, _) });  // expect: wrong_arguments
  !error_of({ .difference([], [], a) });  // expect: wrong_arguments
  .stopMAS.
