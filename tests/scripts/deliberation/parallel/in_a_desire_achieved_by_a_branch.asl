// A branch is part of the plan, so the plan runs to its end.
{ include("../lib/at.asl") }
desire find achieve found.
!main.
+!main <- !find; !at("found").  // expect: found at 3
+!find <- for (.member(T, [1s, 3s])) parallel { .wait(T); +found }.
