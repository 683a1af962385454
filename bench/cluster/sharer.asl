belief score(User: atom, Points: int) key User shared.

+?done(Goal) <- !Goal.

+!swap(Count) : .my_name(Me)
   <- +score(Me, 0);
      for (.range(N, 1, Count)) { .swap(score(Me, N - 1), score(Me, N)) }.

+!create(Count) <- for (.range(_, 1, Count)) { .create_agent(_, "user.asl") }.
