// After a plan that only ended short, a belief that the instance read starts a new pass.
{ include("../lib/at.asl") }
desire warm when true maintain heated.
!main.
+!main <- .wait(20s); +noise; .wait(2s); +wood.
+!warm : wood <- !at("fire"); +heated.  // expect: fire at 22
+!warm.
