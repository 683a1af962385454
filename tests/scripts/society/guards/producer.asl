{ include("../lib/try.asl") }
!give.
+!give
   <- .wait(10);
      put(a) |&| put(b) |&| put(c);
      .wait(10);
      for (.range(N, 1, 3)) { out(done, N) };
      .wait(10);
      out(pair, x, 1);
      rdp(pair, Key, 1);
      inp(pair, Key, Value);
      .print(Key, " ", Value);
      !try(inp(pair, x, 1));
      makeArtifact(gate, "cartago.tools.Latch", [], Gate);
      !try(waitForSet) |&| (.wait(10); disposeArtifact(Gate));
      !try(set[artifact_id(Gate)]);
      makeArtifact(start, "cartago.tools.Barrier", [2]);
      (waitForAll; printlnWithAgName("all ", here)) |&| (hit; .wait(10); print("second hit\n"); hit).
