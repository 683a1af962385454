belief believes(Who: atom, What: term).
derive mistaken(Who) when believes(Who, raining) & not raining.
believes(bob, raining).
+mistaken(Who) <- .print(Who).  // expect: bob
