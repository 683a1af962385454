// Counting.
{ include("lib/probe.asl") }
!main.

+!main <-
  !answers(N, .range(N, -1, 2));  // expect: [-1,0,1,2]
  !answers(N, .range(N, 1, 1));  // expect: [1]
  !answers(N, .range(N, 2, 1));  // expect: []
  !answers(N, .range(N, 0, 7, 3));  // expect: [0,3,6]
  !answers(N, .range(N, 3, -3, -2));  // expect: [3,1,-1,-3]
  !answers(N, .range(N, 0.9, 2.9));  // expect: [0,1,2]
  !answers(N, .member(N, [0, 1, 5, 6]) & .range(N, 1, 5));  // expect: [1,5]
  !error_of({ .range(_, a, 2) });  // expect: wrong_arguments
  !error_of({ .range(_, 1, 2, a) });  // expect: wrong_arguments

  // Where Jason differs, or throws.
  !answers(N, .range(N, 0, 6) & .range(N, 1, 5, 2));  // expect: [1,3,5]
  !answers(N, .range(N, 0, 6) & .range(N, 5, 2, -2));  // expect: [3,5]
  !answers(N, .range(N, 3e9, 3e9 + 1));  // expect: [3000000000,3000000001]
  !error_of({ .range(_, 1, 2, 0) });  // expect: wrong_arguments
  .stopMAS.
