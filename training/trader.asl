!trade.

+!trade
   <- lookupArtifact(bread, Bread);
      for (.range(Day, 1, 15000)) {
          deliver;
          !buy(Day mod 5 + 1);
          deliver[artifact_id(Bread)];
          buy(3, _)[artifact_id(Bread)];
      }.

+!buy(Amount) <- buy(Amount, _).
-!buy(_).

+sold_out(Buyer) <- -+last_buyer(Buyer).
