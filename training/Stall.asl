+!init(Stock) <- +stock(Stock).

+!buy(Amount, Left)[source(Buyer)] : stock(Stock) & Amount <= Stock
   <- Left = Stock - Amount;
      -+stock(Left);
      if (Left == 0) { .emit(sold_out(Buyer)) }.
+!buy(_, _) <- .refuse("too few").

+!deliver : stock(Stock) <- -+stock(Stock + 3).
