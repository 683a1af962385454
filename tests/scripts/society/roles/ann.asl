{ include("../lib/try.asl") }
{ include("$moise/asl/org-rules.asl") }
!go.
+!go
   <- lookupArtifact(board, Board);
      focus(Board);
      !try(adoptRole(chair));
      !try(adoptRole(king));
      !try(adoptRole("clerk"));
      !try(adoptRole(member));
      !try(adoptRole(auditor));
      !try(leaveRole(auditor));
      !try(addScheme(year));
      createGroup(one, crew, One);
      createGroup(two, crew, Two);
      setParentGroup(board)[artifact_id(One)];
      !try(setParentGroup(board)[artifact_id(Two)]);
      !try(setParentGroup(one)[artifact_id(Two)]);
      !try(commitMission(cleaning));
      adoptRole(hand)[artifact_id(One)];
      .wait(formationStatus(ok));
      !try(addScheme(nothing));
      addScheme(year);
      !try(commitMission(cleaning));
      !try(leaveMission(cleaning));
      setOwner(bob);
      !try(admCommand("leaveRole(bob, chair)"));
      !try(destroyGroup(board));
      destroyGroup(one);
      .wait(subgroups([]));
      !try(goalAchieved(sweep));
      lookupArtifact(club, Club);
      focus(Club);
      .setof(Name, group(Name, _, _), Groups);
      ?role(chair, Ancestors);
      ?role_mission(hand, Scheme, Mission);
      .print([Groups, Ancestors, Scheme, Mission]);
      .kill_agent(bob);
      .wait(not play(bob, _, _));
      !try(adoptRole(chair)).
