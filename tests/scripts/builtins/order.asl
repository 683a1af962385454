// Reversing, sorting, shuffling and extremes.
{ include("lib/probe.asl") }
!main.

+!main <-
  !answers(L, .reverse([a, [b, c], d], L));  // expect: [[d,[b,c],a]]
  .reverse([a, b | T], Open); T = [c]; .print(Open);  // expect: [b,a,c]
  !answers(S, .reverse("né€😀", S));  // expect: ["😀€én"]
  !error_of({ .reverse(a, _) });  // expect: wrong_arguments
  !error_of({ .reverse([a], "a") });  // expect: wrong_arguments
  !answers(L, .sort([b, f(1), "s", 2, [1], a, 2, -1], L));  // expect: [[-1,2,2,"s",[1],a,b,f(1)]]
  !answers(L, .sort([], L));  // expect: [[]]
  !error_of({ .sort(a, _) });  // expect: wrong_arguments
  .shuffle([3, 1, 2, 1], Mixed); .sort(Mixed, Sorted); .print(Sorted);  // expect: [1,1,2,3]
  !answers(L, .shuffle([], L));  // expect: [[]]
  !error_of({ .shuffle(a, _) });  // expect: wrong_arguments
  !answers(X, .min([b, 3, "s"], X));  // expect: [3]
  !answers(X, .max([b, 3, "s"], X));  // expect: [b]
  .min(N * N, .range(N, -3, -1), Least); .print(Least);  // expect: 1
  .max(K, .member(K, [1, 5, 2]), Most); .print(Most);  // expect: 5
  !error_of({ .min([], _) });  // expect: ia_failed
  !error_of({ .max(a, _) });  // expect: wrong_arguments

  // Where Jason differs, or throws.
  !error_of({ .min(V, .member(V, []), _) });  // expect: ia_failed
  .stopMAS.
