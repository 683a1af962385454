!take.
+!take <- get(Item); .print("got ", Item); in(done, N); .print("in ", N).
