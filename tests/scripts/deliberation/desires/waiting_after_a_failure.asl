// After a failed plan only the delay counts.
{ include("../lib/at.asl") }
desire warm when true maintain heated.
!main.
+!main <- .wait(20s); +wood.
+!warm : wood <- !at("fire"); +heated.  // expect: fire at 31
+!warm <- .fail.
