// Branches take turns, and the one that ends the fork goes on with its own bindings.
!main.

+!main <-
  (.print(a1); .print(a2); X = left) |&| (.print(b1); X = right);
  .print(X);
  !say(c, 3) ||| !say(d, 1);
  .print(raced);
  !say(e, 1) |&| !say(f, 2) |&| !say(g, 1);
  .print(three);
  !say(h, 3) |&| (!say(i, 4) ||| !say(j, 1));
  .print(nested);
  (!say(k, 1) |&| !say(l, 1)) ||| !say(m, 5);
  .print(nested);
  for (.range(I, 1, 2)) { .print(n, I) |&| .print(o, I) };
  !result(R); .print(R).

+!say(_, 0).
+!say(Name, N) <- .print(Name, N); !say(Name, N - 1).
+!result(R) <- (.wait(100); R = slow) ||| R = fast.

// expect: a1
// expect: b1
// expect: a2
// expect: left
// expect: c3
// expect: d1
// expect: c2
// expect: raced
// expect: e1
// expect: f2
// expect: g1
// expect: f1
// expect: three
// expect: h3
// expect: i4
// expect: j1
// expect: h2
// expect: i3
// expect: h1
// expect: nested
// expect: m5
// expect: k1
// expect: l1
// expect: m4
// expect: m3
// expect: nested
// expect: n1
// expect: o1
// expect: n2
// expect: o2
// expect: fast
