// Joining lists and texts.
{ include("lib/probe.asl") }
!main.

+!main <-
  !answers(L, .concat([a], [], [b, c], L));  // expect: [[a,b,c]]
  !answers(L, .concat([a], L));  // expect: [[a]]
  !answers(X, .concat([a], [b], [_, X]));  // expect: [b]
  .concat([a], [b | T], Open); T = [c]; .print(Open);  // expect: [a,b,c]
  !answers(S, .concat("a", 1, 2.5, f("x"), [b], S));  // expect: ["a12.5f("x")[b]"]
  !answers(S, .concat('Big', "-", small, S));  // expect: ["Big-small"]
  !answers(yes, .concat(a, b, ab));  // expect: [yes]
  !answers(yes, .concat(1, 2, 12));  // expect: [yes]
  !error_of({ .concat("a", "b", "ba") });  // expect: ia_failed
  !error_of({ .concat([a], b, _) });  // expect: wrong_arguments
  !error_of({ .concat([a], [b], "ab") });  // expect: internal_action

  // Where Jason differs, or throws.
  !error_of({ .concat([a | _], [b], _) });  // expect: wrong_arguments
  .stopMAS.
