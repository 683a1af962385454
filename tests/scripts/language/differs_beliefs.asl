// Changes to beliefs that Jason loses.
b(1)[source(ann), source(bob)].
!main.

+!main <-
  -b(X)[source(ann)];  // expect: event1ann
  .print(X);  // expect: 1
  ?b(1)[|Sources]; .print(Sources);  // expect: [source(bob)]
  .assertz(c); ?c[source(S)]; .print(S);  // expect: self
  -c; if (not c) { .print(removed) }.  // expect: removed

-b(N)[source(S)] <- .print(event, N, S).
