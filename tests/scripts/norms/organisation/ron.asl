{ include("$jacamo/templates/common-moise.asl") }
{ include("$moise/asl/org-obedient.asl") }

norm write.
norm polish.
desire nap when tired priority 9 conflicts write.
norm loyal forbids leaveMission(_).

+!write[scheme(Story)]
   <- +tired; .why(nap, Why); .print(Story, ": the nap is ", Why);
      !quit;
      .wait(1min).
+!polish <- .wait(1h).
+!nap <- .wait(1s); .print("napping").

+!quit <- leaveMission(writing).
-!quit[error(forbidden), error_msg(Why)] <- .print(Why).

+oblFulfilled(write) <- .print("written").
+oblInactive(polish) <- .wait(1s); .print("polishing is called off").
+oblUnfulfilled(obligation(_, _, done(_, Goal, _), _)) <- .print("the board says ", Goal, " is late").
