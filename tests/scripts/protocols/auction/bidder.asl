{ include("$tenet/protocols/auction.asl") }

auction::bid(Item, Amount) :- worth(Item, Amount).

+!auction::buy(_, Price) : funds(Funds) & Price <= Funds.
+auction::lost(Item) <- .wait(1min); .print("lost the ", Item).
