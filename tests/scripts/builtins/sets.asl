// Sets change in place, and stay sorted.
{ include("lib/probe.asl") }
!main.

+!main <-
  .set.create(S); .set.add(S, b); .set.add(S, 1); .set.add(S, b); .print(S);  // expect: {1,b}
  .set.add_all(S, [c, a]); .set.remove(S, b); .set.remove(S, z); .print(S);  // expect: {1,a,c}
  .set.copy(S, Copy); Alias = S; .set.union(Alias, [d]); .print(S, Copy);
  // expect: {1,a,c,d}{1,a,c}
  !answers(X, .member(X, S));  // expect: [1,a,c,d]
  !answers(X, .member(X, [a, z]) & .member(X, S));  // expect: [a]
  .set.intersection(S, [d, a, 1, z]); .print(S);  // expect: {1,a,d}
  .set.difference(S, Copy); .set.to_list(S, List); .print(List);  // expect: [d]
  .set.clear(Copy); .set.add(New, x); .print(Copy, New);  // expect: {}{x}
  !error_of({ .set.create(S) });  // expect: ia_failed

  // Where Jason differs, or throws.
  .set.add_all(N, [1, 2, 3]); .set.union(N, N); .set.intersection(N, N); .print(N);
  // expect: {1,2,3}
  !answers(X, .member(X, N) & .set.remove(N, X) & .set.remove(N, 2));  // expect: [1,3]
  .set.add_all(Open, [f(_, 1), f(_, 2)]); !answers(Y, .member(f(a, Y), Open));  // expect: [1,2]
  !error_of({ .set.add(S, f(S)) });  // expect: internal_action
  .set.add(Outer, S); !error_of({ .set.add_all(S, [Outer]) });  // expect: internal_action
  !error_of({ .set.add([a], b) });  // expect: wrong_arguments
  !error_of({ .set.union(S, a) });  // expect: wrong_arguments
  .stopMAS.
