// The first run makes the users and stops. Each later run asks one of them, and stops.
!start.
+!start : size(Size)
   <- for (.range(K, 1, Size)) {
         .concat("user", K, Name);
         .create_agent(Name, "user.asl");
         .send(Name, tell, account(K));
      };
      .concat("user", Size, Last);
      .send(Last, askOne, account(_), _);
      !ask(Size, 1).

+!ask(Size, K)
   <- .stopMAS;
      .concat("user", K, Name);
      .send(Name, askOne, account(_), account(Found));
      Found == K;
      .print(answered);
      !ask(Size, (K + 7919) mod Size + 1).
