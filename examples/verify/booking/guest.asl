// Asks for a room, stays if it gets one, and comes again.

!travel.

+!travel <- .send(hotel, achieve, book).

+!stay(Room)
   <- +staying(Room);
      -staying(Room);
      .send(hotel, tell, free(Room));
      !!travel.
