// A goal to start with.
!shop.

+!shop
   <- .send(clerk, achieve, order(bolts, 2));
      .send(clerk, achieve, order(bolts, 2)).

// Plans that react to what the clerk tells.
+shipped(Item, Count) <- .print("got ", Count, " ", Item).
+sold_out(Item) <- .print("too few ", Item, " are left").
