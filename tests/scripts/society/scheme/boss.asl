{ include("$jacamo/templates/common-moise.asl") }
{ include("$moise/asl/org-obedient.asl") }

+!prepare <- .print("prepared").
+!post <- .wait(10); .print("posted").
+!deliver[scheme(S)] : goalArgument(S, deliver, "To", To) <- .print("delivered to ", To).

+goalState(_, deliver, _, _, satisfied) : not repeated
   <- +repeated;
      setArgumentValue(deliver, "To", "shop(3)");
      .print("again, without bob");
      resetGoal(make);
      .kill_agent(bob).
+goalState(_, deliver, _, _, satisfied) <- destroyScheme(s).

+oblInactive(obligation(Agent, _, What, _)) <- .print("withdrawn from ", Agent, ": ", What).
+oblFulfilled(obligation(Agent, _, satisfied(_, Goal), _)) <- .print("fulfilled for ", Agent, ": ", Goal).
+commitment(Agent, work, _) <- .print(Agent, " works").
+destroyed(Name) <- .wait(schemes([])); .print(Name, " is destroyed").
