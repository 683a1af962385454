// Maps change in place, and stay sorted by key.
{ include("lib/probe.asl") }
!main.

+!main <-
  .map.create(M); .map.put(M, z, 1); .map.put(M, f(2), 2); .map.put(M, z, 3); .print(M);
  // expect: {f(2)->2,z->3}
  !answers(V, .map.get(M, z, V));  // expect: [3]
  !answers(V, .map.get(M, y, V));  // expect: []
  !answers(V, .map.get(M, y, V, none));  // expect: [none]
  !answers(K, .map.key(M, K));  // expect: [f(2),z]
  !answers(N, .map.key(M, f(N)));  // expect: [2]
  !answers(K, .member(K, [z, y, 1]) & .map.key(M, K));  // expect: [z]
  !answers(V, .map.value(M, V));  // expect: [2,3]
  .map.copy(M, Copy); .map.remove(M, z, Old); .print(M, Copy, Old);
  // expect: {f(2)->2}{f(2)->2,z->3}3
  !error_of({ .map.remove(M, z, _) });  // expect: ia_failed
  !error_of({ .member(_, M) });  // expect: wrong_arguments
  .map.clear(M); .print(M);  // expect: {}

  // Where Jason differs, or throws.
  !answers(K, .map.key(Copy, K) & .map.remove(Copy, K, _));  // expect: [f(2),z]
  .map.put(M, k, f(_)); .map.get(M, k, f(A)); .map.get(M, k, f(B)); A = 1; B = 2; .print(A, B);
  // expect: 12
  !error_of({ .map.put(M, k, [M]) });  // expect: internal_action
  .set.create(S); !error_of({ .map.get(S, k, _) });  // expect: wrong_arguments
  .stopMAS.
