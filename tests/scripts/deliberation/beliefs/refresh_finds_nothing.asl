// The absence is fresh, and so false, for `stale_after`.
{ include("../lib/at.asl") }
belief owner(Car: atom, Who: atom) key Car stale_after 10s refresh !look_up(Car).
+!look_up(_) <- !at("looking").
!main.
+!main <- !check; .wait(5s); !check; .wait(6s); !check.
+!check : not owner(van, _) <- .print("nobody").
// expect: looking at 0
// expect: nobody
// expect: nobody
// expect: looking at 11
// expect: nobody
