// Chairs n ballots. Each motion and each result goes to every voter by .broadcast.
!start.

+!start : n(N) <- !ballot(N, 1).

+!ballot(0, H) <- .print("hash ", H); .stopMAS.
+!ballot(I, H)
   <- -+tally(0, 0);
      .broadcast(achieve, vote(I, H));
      .wait(closed(I, Ayes));
      -closed(I, Ayes);
      .broadcast(tell, result(I, Ayes));
      !ballot(I - 1, (H * 31 + Ayes) mod 1000003).

@count[atomic]
+!cast(I, Vote) : tally(K, Ayes)
   <- -+tally(K + 1, Ayes + Vote);
      if (voters(K + 1)) { +closed(I, Ayes + Vote); }.
