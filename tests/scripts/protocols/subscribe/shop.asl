{ include("$tenet/protocols/subscribe.asl") }

belief price(Item: atom, Amount: number) key Item.
price(tea, 3).
price(cake, 5).
margin(40).
cheap(Item) :- price(Item, Amount) & Amount < 4.

subscribe::allows(_, price(_, _)).
subscribe::allows(reader, cheap(_)).

+!reprice(Item, Amount) <- +price(Item, Amount).
+!outlive <- .wait(1s); +price(tea, 9); .wait(1s); .print("readers: ", .count(subscribe::reader(_, _))).
