// Thinks much and talks little: before each step it weighs every pair of moves.
move(0, 1). move(1, 0). move(0, 99). move(99, 0).

next(X, Y, NX, NY) :- move(DX, DY) & NX = (X + DX) mod 100 & NY = (Y + DY) mod 100.
food(X, Y, Day, F) :- F = (X * 73 + Y * 151 + X * Y + Day * 17) mod 97.

+!forage(Id, N)[source(Boss)] <- +at(Id, 0); !walk(N, 0, Total); .send(Boss, tell, gathered(Id, Total)).

+!walk(0, Total, Total).
+!walk(Day, Sum, Total) : at(X, Y)
   <- .findall(option(F + G, F, X1, Y1),
               next(X, Y, X1, Y1) & food(X1, Y1, Day, F) & next(X1, Y1, X2, Y2) & food(X2, Y2, Day - 1, G),
               Options);
      .max(Options, option(_, Found, NX, NY));
      -+at(NX, NY);
      !walk(Day - 1, Sum + Found, Total).
