// The step fails with a message that names the argument, and the old fact stays.
belief stock(Item: atom, Count: int) key Item.
stock(bolts, 1).
!set(many).
+!set(N) <- +stock(bolts, N).
-!set(_)[error_msg(Text)] : .substring("Count", Text) & stock(bolts, N) <- .print(N).  // expect: 1
