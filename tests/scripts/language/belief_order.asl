// Initial beliefs keep their order, and later ones go first.
{ include("lib/probe.asl") }
n(1). n(2). n(N) :- N = 3. n(4).
any(_).
!main.

+!main <-
  +n(5); +>n(6); +<n(7); +n(2)[again];
  !answers(N, n(N));  // expect: [7,5,1,2,3,4,6]
  -n(First); .print(First);  // expect: 7
  -n(99); -+n(8);
  !answers(N, n(N));  // expect: [8,1,2,3,4,6]
  +{ n(N) :- N = 9 };
  !answers(N, n(N));  // expect: [9,8,1,2,3,4,6]
  !answers(N, .belief(n(N)));  // expect: [8,1,2,4,6]
  .abolish(n(_));
  !answers(N, n(N));  // expect: [9,3]
  .relevant_rules(n(_), Rules); .print(.length(Rules));  // expect: 2
  !answers(N, .member(N, [a, 1]) & any(N));  // expect: [a,1]
  .asserta(m(1)); .asserta(m(2)); .assertz(m(3));
  !answers(N, m(N));  // expect: [2,1,3]
  .count(m(N) & N > 1, Count); .print(Count, " ", .count(m(_)));  // expect: 2 3
  .setof(N mod 2, m(N), Set); .print(Set).  // expect: [0,1]
