{ include("../lib/at.asl") }
desire picnic unless rain.
!main.
+!main <- !!weather; !picnic.
+!weather <- .wait(2s); +rain.
+!picnic <- .wait(5s); .print("WRONG").
-!picnic[error(E)] <- !at(E); .wait(1s); !!again.  // expect: impossible at 2
+!again : not tried <- +tried; !picnic.            // expect: impossible at 3
+!again.
