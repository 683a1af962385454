{ include("$tenet/team.asl") }

team::plan(rescue(Person), [step(scout, find(Person)),
                            [step(medic, treat(Person)), step(scout, light_the_way)],
                            step(medic, carry(Person))]).

!answer(ada).
!answer(ben).
!rockfall.

+!answer(ada) <- !team::run(rescue(ada)); .print("ada is safe").
+!answer(ben) <- .wait(3h); !team::run(rescue(ben)).
-!answer(Person)[reason(Why)] <- .print("the search for ", Person, " is off: ", Why).

+!rockfall
   <- .wait(25min);
      ?team::plays(Medic, medic, rescue(ada));
      .print("lost contact with ", Medic);
      .kill_agent(Medic).
