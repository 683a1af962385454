{ include("manager.asl") }

// A bid that comes too late needs an answer too.
+bid(Job, _)[source(Who)] : closed(Job) & not answered(Job, Who)
   <- .send(Who, tell, verdict(Job, rejected)).
