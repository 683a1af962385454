// A dispatcher gives n jobs to 300 couriers, each time by collecting and sorting the candidates.
distance(X1, Y1, X2, Y2, D) :- D = math.abs(X1 - X2) + math.abs(Y1 - Y2).
!start.

+!start : n(N)
   <- for (.range(C, 1, 300)) { +courier(C, C mod 3, (C * 37) mod 100, (C * 91) mod 100); +jobs(C, 0); }
      !dispatch(N, 1).

+!dispatch(0, H) <- .print("hash ", H); .stopMAS.
+!dispatch(I, H)
   <- X = H mod 100; Y = (H div 100) mod 100; Class = I mod 3;
      .findall(bid(D + 5 * J, C), courier(C, Class, CX, CY) & distance(X, Y, CX, CY, D) & jobs(C, J), Bids);
      .sort(Bids, [bid(Best, Winner), bid(Second, _) | _]);
      -courier(Winner, _, _, _); +courier(Winner, Class, X, Y);
      -jobs(Winner, Done); +jobs(Winner, Done + 1);
      !league(I, Score);
      !dispatch(I - 1, (H * 31 + Best + Second + Winner + Score) mod 1000003).

// Every fifth job, the league table: its leader, its middle, and how many different scores it has.
+!league(I, Score) : I mod 5 == 0
   <- .findall(row(J, C), jobs(C, J), Rows);
      .sort(Rows, Rising);
      .reverse(Rising, [row(_, Leader) | _]);
      .nth(150, Rising, row(Middle, _));
      .setof(J, jobs(_, J), Levels);
      Score = Leader + Middle + .length(Levels).
+!league(_, 0).
