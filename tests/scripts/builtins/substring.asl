// Finding and cutting text.
{ include("lib/probe.asl") }
!main.

+!main <-
  !answers(yes, .substring("nan", "banana") & not .substring("x", "banana") & .substring("", ""));
  // expect: [yes]
  !answers(I, .substring("ana", "banana", I));  // expect: [1,3]
  !answers([I, J], .substring("ana", "banana", I, J));  // expect: [[1,3],[3,5]]
  !answers(I, .substring("ana", "banana", I, 5));  // expect: [3]
  !answers(J, .substring("na", "banana", 4, J));  // expect: [5]
  !answers(yes, .substring("na", "banana", 3));  // expect: []
  !answers(yes, .substring("na", "banana", -1));  // expect: []
  !answers(I, .substring("", "ab", I));  // expect: [0,1]
  !answers([I, J], .substring("€é", "€é-€é", I, J));  // expect: [[0,1],[3,4]]
  !answers(I, .substring(b(1), a(0, b(1)), I));  // expect: [4]
  !answers(S, .substring(S, "né€abc", 2));  // expect: ["€abc"]
  !answers(S, .substring(S, "né€abc", 1, 3));  // expect: ["é€"]
  !answers(S, .substring(S, "abc", 3));  // expect: [""]
  !answers(S, .substring("abcd", S, 1, 3));  // expect: ["bc"]
  !error_of({ .substring("x", "abc", _) });  // expect: ia_failed

  // Where Jason differs, or throws.
  !error_of({ .substring(_, "abc", 4) });  // expect: internal_action
  !error_of({ .substring(_, "abc", 2, 1) });  // expect: internal_action
  .stopMAS.
