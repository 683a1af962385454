// A `for` reads the beliefs as they are, with the next one already in hand.
a(1). a(2). b(1). b(2). c(1). c(2). c(3). c(4). d(1). d(2). d(3).
!main.

+!main <-
  for (a(N)) { .print(a, N); if (N == 1) { +>a(3) } };
  for (b(N)) { .print(b, N); +b(N + 10) };
  for (c(N)) { .print(c, N); if (N == 1) { -c(3) } };
  for (d(N)) { .print(d, N); -d(N) };
  for (.member(X, [1, 2]) & .member(Y, [x, y])) { .print(X, Y) };
  for (.range(I, 1, 2)) { Square = I * I; .print(Square) };
  .print(I, " ", Square);
  for (nothing(_)) { .print(unreached) };
  .print(end).

// expect: a1
// expect: a2
// expect: a3
// expect: b1
// expect: b2
// expect: c1
// expect: c2
// expect: c4
// expect: d1
// expect: d2
// expect: d3
// expect: 1x
// expect: 1y
// expect: 2x
// expect: 2y
// expect: 1
// expect: 4
// expect: I<no-value> Square<no-value>
// expect: end
