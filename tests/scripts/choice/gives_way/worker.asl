!work(1500).
+!work(0) <- .print("has worked meanwhile").
+!work(N) <- !work(N - 1).
