// The events of `.abolish` have no annotations.
a(1)[x]. a(2)[x, y, source(bob)]. a(3). a(4)[source(bob), source(ann)].
!main.

+!main <- .abolish(a(_)).
-a(N)[|Notes] <- .print(N, " ", Notes).

// expect: 1 []
// expect: 2 []
// expect: 3 []
// expect: 4 []
