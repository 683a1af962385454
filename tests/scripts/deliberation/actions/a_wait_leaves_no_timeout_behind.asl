// A formula that holds at once never starts its timer, and nor may the next wait.
ready.
action lift(Box: atom).
!start.
+!start <- .wait(ready, 100); lift(crate); .print(lifted).  // expect: lifted
+!script::lift(_) <- .wait(500).
