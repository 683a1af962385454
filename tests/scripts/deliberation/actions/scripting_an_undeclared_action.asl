{ include("../lib/at.asl") }
+!script::roll(4) <- .wait(2s).
!main.
+!main <- roll(N); !at(N).  // expect: 4 at 2
