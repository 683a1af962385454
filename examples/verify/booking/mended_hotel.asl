// Takes no other booking until the room is off the list.

free(1).
free(2).

@[atomic]
+!book[source(Guest)] : free(Room)
   <- .abolish(free(Room));
      .send(Guest, achieve, stay(Room)).
+!book[source(Guest)] <- .send(Guest, achieve, travel).
