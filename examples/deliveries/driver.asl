belief van(Place: atom) key none.
belief parcel(Name: atom, Place: atom) key Name.

action drive(To: atom) requires van(From) & link(From, To, Minutes) ensures van(To) cost Minutes.
action load(Parcel: atom) requires van(Here) & parcel(Parcel, Here) ensures parcel(Parcel, aboard).
action unload(Parcel: atom)
    requires parcel(Parcel, aboard) & address(Parcel, Here) & van(Here)
    ensures parcel(Parcel, Here).

desire round achieve not (address(P, To) & not parcel(P, To)) & van(depot) plan_with search.

link(A, B, Minutes) :- (road(A, B, Minutes) | road(B, A, Minutes)) & not flooded(A, B) & not flooded(B, A).

road(depot, mill, 10). road(mill, church, 5). road(church, farm, 5).
road(farm, depot, 12). road(mill, farm, 15).

van(depot).
parcel(flour, mill). address(flour, farm).
parcel(candles, depot). address(candles, church).

!day.
+!day <- !round; .print("all delivered").

// These stand in for the van.
+!script::drive(To) <- .wait(10); .print("at the ", To).
+!script::load(Parcel) <- .print("loaded the ", Parcel).
+!script::unload(Parcel) <- .print("delivered the ", Parcel).

// The plan goes from the church straight to the farm, until this news comes.
+van(mill) : not flooded(_, _) <- +flooded(church, farm); .print("the road from the church to the farm is flooded").
