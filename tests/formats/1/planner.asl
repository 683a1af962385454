belief price(Item: atom, Cents: int) key Item shared.
belief heat(Room: atom, C: int) key Room stale_after 80min refresh sense(Room).
derive hot(Room) when heat(Room, C) & C > 30.
derive worn when busy for 2h.

action sense(Room: atom) yields heat(Room, _) timeout 1d.
action discount(Item: atom, Cents: int) approval ensures price(Item, Cents) via model.

desire job(J) when order(J, P) priority P conflicts job(_) deadline 1d.
reconsider adaptive.

busy. heat(hall, 35).
order(a, 2). order(b, 1).
!discount.

+!job(J) <- .wait(100min); .print(done, J).
+!script::sense(Room) <- .wait(1h); .yield(heat(Room, 20)).
-hot(Room) <- ?heat(Room, C); .print(Room, C).
+!discount <- discount(tea, 150).
+worn : approval(Id, _) <- .print(worn); .approve(Id).
