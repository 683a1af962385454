// A predicate whose last argument is the result can be called as a function.
{ register_function("my.double", 1, "double") }
{ register_function("my.limit", 0, "limit") }
{ register_function("my.fact", 1, "factorial") }
double(X, Y) :- Y = 2 * X.
limit(10).
factorial(0, 1).
factorial(N, F) :- N > 0 & F = N * my.fact(N - 1).
!main.

+!main <-
  .print(my.double(4) + 1);  // expect: 9
  .print(my.double(my.double(my.limit)));  // expect: 40
  .print(my.fact(5));  // expect: 120
  -+limit(1); X = my.limit + 1; .print(X);  // expect: 2
  !check(3).  // expect: large

+!check(N) : my.double(N) > 5 <- .print(large).
