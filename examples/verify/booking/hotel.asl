// Gives a guest a free room, or sends it away.

free(1).
free(2).

+!book[source(Guest)] : free(Room)
   <- .send(Guest, achieve, stay(Room));
      .abolish(free(Room)).
+!book[source(Guest)] <- .send(Guest, achieve, travel).
