{ namespace(hidden, local) }
count(0).
hidden::calls(0).

+!add(N) : count(C) & hidden::calls(K) <- -+count(C + N); -+hidden::calls(K + 1).
+!report : count(C) & hidden::calls(K) <- .print(C, " in ", K).
