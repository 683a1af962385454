// Beliefs: what the clerk knows at the start.
stock(bolts, 3).

// Plans: the first one whose condition holds pursues the goal. No other order can come between
// the steps of an atomic one.
@[atomic]
+!order(Item, Count)[source(Buyer)] : stock(Item, Left) & Left >= Count
   <- -stock(Item, Left);
      +stock(Item, Left - Count);
      .send(Buyer, tell, shipped(Item, Count)).

+!order(Item, _)[source(Buyer)] <- .send(Buyer, tell, sold_out(Item)).
