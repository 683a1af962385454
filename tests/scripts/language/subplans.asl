// Sub-plans are seen by the enclosing body and their siblings, before the outer plans.
{ include("lib/probe.asl") }
!main.

+!main <- !trip(rome); !pack; !error_of({ !book }); !nest(1).

+!trip(City) <- Local = 1; !pack; !book; !outside; !fallback; !risky; .print(done).
{
  +!pack <- .print(pack, " ", City, " ", Local).
  +!book <- !pack.
  +!fallback : false.
  +!risky <- .fail.
  -!risky <- .print(inner_handler).
}
+!pack <- .print(outer_pack).
+!outside <- !pack.
+!fallback <- .print(outer_fallback).

+!nest(A) <- !middle(2).
{
  +!middle(B) <- !deepest(3).
  {
    +!deepest(C) <- .print(A, B, C); !sibling.
  }
  +!sibling <- .print(sibling, A).
}

// expect: pack rome Local<no-value>
// expect: pack rome Local<no-value>
// expect: outer_pack
// expect: outer_fallback
// expect: inner_handler
// expect: done
// expect: outer_pack
// expect: no_relevant
// expect: 123
// expect: sibling1
