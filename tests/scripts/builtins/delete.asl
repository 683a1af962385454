// Deleting by index, range, pattern and regular expression.
{ include("lib/probe.asl") }
!main.

+!main <-
  !answers(L, .delete(1, [a, b, c], L));  // expect: [[a,c]]
  !answers(L, .delete(5, [a, b, c], L));  // expect: [[a,b,c]]
  !answers(L, .delete(-1, [a, b, c], L));  // expect: [[a,b,c]]
  !answers(L, .delete(1, 3, [a, b, c, d], L));  // expect: [[a,d]]
  !answers(L, .delete(1, 9, [a, b, c], L));  // expect: [[a]]
  !answers(L, .delete(a, [a, b, a[x]], L));  // expect: [[b]]
  !answers(S, .delete(1, "né€", S));  // expect: ["n€"]
  !answers(S, .delete(1, 3, "abcd", S));  // expect: ["ad"]
  !answers(S, .delete(1, 9, "abcd", S));  // expect: ["abcd"]
  !answers(S, .delete("an", "banana", S));  // expect: ["ba"]
  !answers(S, .delete("[0-9]+", "a1b22", S));  // expect: ["ab"]
  !answers(S, .delete("a", f(a), S));  // expect: ["f()"]
  !error_of({ .delete(a, b, _) });  // expect: internal_action

  // Where Jason differs, or throws.
  !answers(L, .delete(f(_), [f(1), g(2), f(3)], L));  // expect: [[g(2)]]
  !answers(L, .delete("a", ["a", "b"], L));  // expect: [["b"]]
  .stopMAS.
