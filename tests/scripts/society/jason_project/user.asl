!use.
+!use <- makeArtifact(c, "Counter", [1], Id); focus(Id); inc; ?count(N); println("count ", N).
