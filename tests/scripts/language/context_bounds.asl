// Comparisons that open a context rule plans out early, but only for numbers.
!main.

+!main <-
  for (.member(X, [-1, 0, 0.5, 1, 2, 2.5, word])) { !size(X); }.
// expect: negative
// expect: zero
// expect: small
// expect: small
// expect: two
// expect: large
// expect: large

+!size(X) : 0 > X <- .print(negative).
+!size(X) : X > 0 & X <= 1 <- .print(small).
+!size(X) : 2 < X <- .print(large).
+!size(X) : X >= 2 <- .print(two).
+!size(0) <- .print(zero).
