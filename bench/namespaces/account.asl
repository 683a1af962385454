// A module: one account, whose book is private.
{ begin namespace(book, local) }
balance(1000).
entries(0).
@post[atomic]
+!post(Amount) : balance(B) & entries(E) <- -+balance(B + Amount); -+entries(E + 1).
{ end }

covers(Amount) :- book::balance(B) & B >= Amount.

+!deposit(Amount) <- !book::post(Amount).

+!withdraw(Amount, Amount) : covers(Amount) <- !book::post(-Amount).
+!withdraw(_, 0).

+?statement(B, E) <- ?book::balance(B); ?book::entries(E).
