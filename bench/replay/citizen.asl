// One of a crowd. Each keeps a tally, and passes a token to a neighbour again and again.
tally(0).
!start.
+!start : crowd(Size) & n(N)
   <- Place = 1 + math.floor(math.random(Size));
      .concat(citizen, Place, Name);
      +next(Name);
      !pass(N).

+!pass(0).
+!pass(I) : tally(T) & next(Name) <- -+tally(T + 1); .send(Name, achieve, pass(I - 1)).
