// Beliefs: who takes part, and each lot with the least that its owner will accept.
bidders([ada, basil, cleo]).

lot(telescope, 30).
lot(atlas, 20).
lot(tuba, 25).

// The goal that the agent starts with.
!hold_auction.

// A plan reads: when this happens : if this holds <- do this.
+!hold_auction : bidders(Bidders)
   <- for (lot(Lot, Reserve)) {
         !sell(Lot, Reserve);
      }
      .findall(Price, sold(_, Price), Prices);
      .print("That is all: ", .length(Prices), " lots sold, for ", math.sum(Prices), " in total.");
      for (.member(Bidder, Bidders)) {
         .send(Bidder, askOne, purse(_), purse(Left));
         .print(Bidder, " goes home with ", Left, ".");
      }
      .stopMAS.

+!sell(Lot, Reserve) : bidders(Bidders)
   <- .print("Who bids for the ", Lot, "? The reserve is ", Reserve, ".");
      // With a fourth argument, askOne waits for the reply.
      for (.member(Bidder, Bidders)) {
         .send(Bidder, askOne, offer(Lot, _), offer(_, Amount));
         +bid(Lot, Bidder, Amount);
      }
      !award(Lot, Reserve).

// This plan runs when the goal above fails, as it does when !award has no plan that applies.
-!sell(Lot, _)
   <- .print("No bid meets the reserve: the ", Lot, " is withdrawn.").

+!award(Lot, Reserve) : best_bids(Lot, Winner, Highest, Second) & Highest >= Reserve
   <- Price = math.max(Second, Reserve);
      .print("Sold to ", Winner, " for ", Price, "!");
      +sold(Lot, Price);
      .send(Winner, askOne, payment(Lot, Price), _).

// A rule derives a belief from others.
best_bids(Lot, Winner, Highest, Second)
   :- .findall(by(Amount, Bidder), bid(Lot, Bidder, Amount), Bids)
    & .sort(Bids, Rising)
    & .reverse(Rising, [by(Highest, Winner), by(Second, _) | _]).
