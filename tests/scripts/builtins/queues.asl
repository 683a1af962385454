// Plain and priority queues.
{ include("lib/probe.asl") }
!main.

+!main <-
  .queue.create(Q); .queue.add(Q, c); .queue.add_all(Q, [a, b, a]); .print(Q);
  // expect: [c, a, b, a]
  .queue.head(Q, Head); .queue.remove(Q, First); .print(Head, First, Q);  // expect: cc[a, b, a]
  !answers(X, .member(X, Q));  // expect: [a,b,a]
  !answers(X, .member(X, [a, z]) & .member(X, Q));  // expect: [a]
  .queue.copy(Q, Copy); .queue.clear(Q); .queue.to_list(Copy, List); .print(Q, List);
  // expect: [][a,b,a]
  !error_of({ .queue.head(Q, _) });  // expect: ia_failed
  !error_of({ .queue.remove(Q, _) });  // expect: ia_failed
  .queue.create(P, priority); .queue.add_all(P, [5, 9, 3, 7, 1, 8, 2, 3]); .print(P);
  // expect: [1, 3, 2, 3, 7, 8, 5, 9]
  .queue.remove(P, A); .queue.remove(P, B); .print(A, B, P);  // expect: 12[3, 3, 5, 9, 7, 8]
  .queue.copy(P, R); .queue.add(R, 0); .print(R);  // expect: [0, 3, 3, 9, 7, 8, 5]
  !answers(X, .range(_, 1, 6) & .queue.remove(P, X));  // expect: [3,3,5,7,8,9]

  // Where Jason differs, or throws.
  !answers(X, .member(X, Copy) & .queue.remove(Copy, _) & .queue.add(Copy, new));
  // expect: [a,b,a]
  !error_of({ .queue.add(Q, Q) });  // expect: internal_action
  !error_of({ .queue.add([], a) });  // expect: wrong_arguments
  .stopMAS.
