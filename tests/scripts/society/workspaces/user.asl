{ include("../lib/try.asl") }
!use.
+!use
   <- createWorkspace(a);
      joinWorkspace(a, A);
      createWorkspace(b);
      joinWorkspace(b, B);
      .findall(Path, joinedWsp(_, _, Path), Paths);
      .print(A, " ", B, " ", Paths);
      !try(createWorkspace("/main/a"));
      !try(joinWorkspace(c));
      !!await;
      makeArtifact("../one", "Counter", [1], One);
      makeArtifact(two, "Counter", [2], Two);
      makeArtifact(relay, "Relay", [], Relay);
      !try(makeArtifact(two, "Counter", [2]));
      !try(makeArtifact(x, "Counter", [1, 2]));
      !try(makeArtifact(x, "Sour"));
      !try(makeArtifact(x, "no.Such"));
      makeArtifact(x, "Counter", [0]);
      !try(lookupArtifact(y, z));
      lookupArtifact(one, One);
      lookupArtifactByType("Relay", Relay);
      getCurrentArtifacts(Names);
      .print(One, " ", Names);
      !try(pass);
      linkArtifacts(Relay, "out", One);
      linkArtifacts(Relay, "out", Two);
      focus(One);
      pass;
      .findall(N, count(N), Counts);
      .print("linked: ", Counts, " and ", .count(late::count(3)));
      disposeArtifact(Relay);
      quitWorkspace(B);
      .print("after quitting: ", .count(late::count(_)), " of ", .count(joinedWsp(_, _, _)));
      println("to the ", console, 1);
      makeArtifact(clock, "cartago.tools.Clock", [], Clock);
      focus(Clock);
      setFrequency(10);
      start;
      .wait(250);
      stop;
      ?nticks(Ticks);
      .print("ticks: ", Ticks).
+!await <- late::focusWhenAvailable(two).
