// Searching by element and by index.
{ include("lib/probe.asl") }
!main.

+!main <-
  !answers(X, .member(X, [a, b, a]));  // expect: [a,b,a]
  !answers(yes, .member(a, [a, b, a]));  // expect: [yes,yes]
  !answers(X, .member(f(X), [f(1), g(2), f(3)]));  // expect: [1,3]
  !answers(X, .member(X, [a, b | _]));  // expect: [a,b]
  !answers(X, .member(X, []));  // expect: []
  !answers(X, .member(p(X)[new], [p(1), p(2)[new, big]]));  // expect: [2]
  !error_of({ .member(z, [a]) });  // expect: ia_failed
  !error_of({ .member(a, "abc") });  // expect: wrong_arguments
  !answers(X, .nth(0, [a, b], X));  // expect: [a]
  !answers(X, .nth(1.9, [a, b], X));  // expect: [b]
  !answers(I, .nth(I, [a, b, a], a));  // expect: [0,2]
  !answers([I, X], .nth(I, [a, b], X));  // expect: [[0,a],[1,b]]
  !answers([I, X], .nth(I, "ab", X));  // expect: [[0,"a"],[1,"b"]]
  !error_of({ .nth(2, [a, b], _) });  // expect: internal_action
  !error_of({ .nth(-1, [a, b], _) });  // expect: internal_action
  !error_of({ .nth(2, "ab", _) });  // expect: internal_action
  !error_of({ .nth(a, [a], _) });  // expect: wrong_arguments
  !error_of({ .nth(0, a, _) });  // expect: wrong_arguments

  // Where Jason differs, or throws.
  !answers(X, .nth(2, "né€!", X));  // expect: ["€"]
  !answers(I, .nth(I, "né€é", "é"));  // expect: [1,3]
  .stopMAS.
