+tick(N) <- acknowledge(N).
+done <- .stopMAS.
