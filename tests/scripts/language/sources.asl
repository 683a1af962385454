// Where a belief came from, and what its events carry.
!main.

+!main <-
  +b[x];  // expect: added [source(self),x]
  +b[x, y];  // expect: added [y]
  +b[y];
  +b[source(bob)];  // expect: added [source(bob)]
  -b[x];  // expect: removed [source(self),x]
  ?b[|Left]; .print("left ", Left);  // expect: left [source(bob),y]
  -b[source(bob)];  // expect: removed [source(bob)]
  if (not b) { .print(gone) };  // expect: gone
  +c; +~c; if (c & ~c) { .print(both) };  // expect: both
  !g;  // expect: goal [source(self)]
  !g[source(ann), k].  // expect: goal [k,source(ann)]

+b[|Notes] <- .print("added ", Notes).
-b[|Notes] <- .print("removed ", Notes).
+!g[|Notes] <- .print("goal ", Notes).
