// A question that no belief answers goes to a +? plan. The first plan that applies is chosen.
+?offer(Lot, Amount) : worth(Lot, Amount) & purse(Money) & Amount <= Money
   <- .print("I bid ", Amount, ".").

+?offer(Lot, Money) : worth(Lot, Worth) & purse(Money)
   <- .print("It is worth ", Worth, " to me, but I can only bid ", Money, ".").

+?offer(_, 0)
   <- .print("Not for me.").

// The annotation says who is asking: a bidder pays no one but the auctioneer.
+?payment(Lot, Price)[source(auctioneer)] : purse(Money)
   <- -+purse(Money - Price);
      +owns(Lot).

// Agents react to changes in their beliefs as well as to goals.
+owns(Lot)
   <- .print("The ", Lot, " is mine!").
