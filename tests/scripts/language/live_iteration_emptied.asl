// A `for` ends with the fact in hand once its predicate has been emptied, whatever comes after.
a(1). a(2). a(3). b(1). b(2). b(3).
!main.

+!main <-
  for (a(N)) { .print(a, N); if (N == 1) { .abolish(a(_)); +>a(4) } };
  for (b(N)) { .print(b, N); if (N == 1) { -b(1); -b(3); +>b(4) } };
  for (a(N)) { .print(again, N) }.

// expect: a1
// expect: a2
// expect: b1
// expect: b2
// expect: b4
// expect: again4
