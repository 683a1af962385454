{ include("../lib/at.asl") }
desire shut achieve closed.
closed.
!main.
+!main <- .send(self, achieve, shut); .wait(1s); -closed; .send(self, achieve, shut).
+!shut <- !at("shutting"); +closed.  // expect: shutting at 1
