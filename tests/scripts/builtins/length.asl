// Counting lists, strings and collections.
{ include("lib/probe.asl") }
!main.

+!main <-
  !answers(N, .length([a, [b, c]], N));  // expect: [2]
  !answers(N, .length([a, b | _], N));  // expect: [2]
  !answers(N, .length("", N));  // expect: [0]
  !answers(N, .length("naïve €", N));  // expect: [7]
  !answers(N, .length(a, N));  // expect: []
  !error_of({ .length([a], 2) });  // expect: ia_failed
  !answers(X, .member(X, [[], [a], "", "a", a, 0]) & .empty(X));  // expect: [[],""]
  .print(.length([a, b]) + .length("abc"));  // expect: 5
  .set.add_all(S, [a, b]); .map.put(M, a, 1); .queue.create(Q);
  .print(.length(S), .length(M), .length(Q));  // expect: 210
  !answers(yes, .empty(Q) & not .empty(S) & not .empty(M));  // expect: [yes]

  // Where Jason differs, or throws.
  .print(.length("😀"));  // expect: 1
  !error_of({ _ = .length(a) });  // expect: wrong_arguments
  .stopMAS.
