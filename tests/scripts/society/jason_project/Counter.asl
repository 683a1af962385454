count(0).
+!init(Start) <- -+count(Start).
+!inc : count(N) <- -+count(N + 1); .emit(tick).
