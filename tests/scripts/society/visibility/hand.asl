{ include("$jacamo/templates/common-moise.asl") }
{ include("$moise/asl/org-obedient.asl") }

+!sweep.
+oblFulfilled(obligation(Agent, _, done(_, _, _), _)) <- +heard(Agent).
+goalState(_, _, Committed, Done, satisfied)
   <- .wait(10);
      .setof(Agent, play(Agent, _, _), Players);
      .setof(Agent, commitment(Agent, _, _), Takers);
      .setof(Agent, heard(Agent), Heard);
      .print(Players, Takers, Heard, Committed, Done).
