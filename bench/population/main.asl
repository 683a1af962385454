// Sends each forager on a walk of n steps, and adds up what they gathered.
!start.

+!start : n(N) & foragers(F)
   <- for (.range(I, 1, F)) { .concat("forager", I, Name); .send(Name, achieve, forage(I, N)); }
      .wait(.count(gathered(_, _), F));
      .findall(G, gathered(_, G), Gs);
      .print("gathered ", math.sum(Gs));
      .stopMAS.
