{ include("town.asl") }

belief weather(Sky: atom) key none.
belief weight(Parcel: int, Kg: int) key Parcel.

action carry(Vehicle: atom, Parcel: int) ensures delivered(Parcel).

desire deliver(Parcel)
    achieve delivered(Parcel)
    unless missed(Parcel)
    choose_by experience
    given weather(Sky), weight(Parcel, Kg).

@send[by(Vehicle)]
+!deliver(Parcel) : .member(Vehicle, [bike, van, drone]) <- carry(Vehicle, Parcel).

-!deliver(_).
