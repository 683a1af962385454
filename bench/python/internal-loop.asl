// loop.asl, with the arithmetic of each turn done by an internal action in Python.
!loop(30000, 1).
+!loop(0, H) <- .report(H).
+!loop(I, H) <- .mix(H, I, Next); !loop(I - 1, Next).
