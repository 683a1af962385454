// What one step returns is passed to the next.
belief booked(Hotel: atom, Ref: string) key Hotel.
action book(Hotel: atom, out Ref: string) requires hotel(Hotel) ensures booked(Hotel, Ref).
action pay(Ref: string) requires booked(Hotel, Ref) ensures paid(Hotel).
desire stay(out Hotel) achieve paid(Hotel) plan_with search.

hotel(ritz).

!main.
+!main <- !stay(H); .print(H).
+!script::book(_, "R-17").
+!script::pay(Ref) <- .print("pay ", Ref).
// expect: pay R-17
// expect: ritz
