// Beginnings, endings and runs, in the order of their answers.
{ include("lib/probe.asl") }
!main.

+!main <-
  !answers(P, .prefix(P, [a, b, c]));  // expect: [[a,b,c],[a,b],[a],[]]
  !answers(P, .prefix(P, [a, b | _]));  // expect: [[a,b],[a],[]]
  !answers(T, .prefix([a | T], [a, b, c]));  // expect: [[b,c],[b],[]]
  !answers(X, .prefix([X, _], [a, b, c]));  // expect: [a]
  !answers(yes, .prefix([b], [a, b]));  // expect: []
  !answers(yes, .prefix([a, b], [a | _]));  // expect: []
  !answers(yes, .prefix([], []));  // expect: [yes]
  !answers(P, .prefix(P, "né"));  // expect: ["né","n",""]
  !answers(yes, .prefix("ba", "banana") & not .prefix("na", "banana") & not .prefix([], "a"));
  // expect: [yes]
  !answers(S, .suffix(S, [a, b, c]));  // expect: [[a,b,c],[b,c],[c],[]]
  !answers(T, .suffix([a | T], [a, b, a, c]));  // expect: [[b,a,c],[c]]
  !answers(X, .suffix([X], [a, b, c]));  // expect: [c]
  !answers(yes, .suffix([_, _], [a]));  // expect: []
  !answers(S, .suffix(S, "é€"));  // expect: ["é€","€",""]
  !answers(yes, .suffix("na", "banana") & not .suffix("ba", "banana"));  // expect: [yes]
  !answers(S, .sublist(S, [a, b, c]));  // expect: [[a,b,c],[a,b],[a],[b,c],[b],[c],[]]
  !answers(X, .sublist([a, X], [a, b, a, c, a]));  // expect: [b,c]
  !answers(T, .sublist([a | T], [b, a, c, a]));  // expect: [[c,a],[c],[],[]]
  !answers(yes, .sublist([a, c], [a, b, c]));  // expect: []
  !answers(yes, .sublist([], [a, b]));  // expect: [yes]
  !error_of({ .prefix(a, [a]) });  // expect: wrong_arguments
  !error_of({ .suffix(_, a) });  // expect: wrong_arguments
  !error_of({ .sublist("a", "ab") });  // expect: wrong_arguments
  .stopMAS.
