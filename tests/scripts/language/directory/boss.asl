!main.

+!main <-
  .df_search(bread, Nobody); .print(Nobody);
  .send(baker1, achieve, open); .wait(100);
  .df_subscribe(bread); .wait(100);
  .send(baker2, achieve, open); .wait(100);
  .df_search("bread", Found); .sort(Found, Both); .print(Both);
  .send(baker1, achieve, close); .wait(100);
  .df_search(bread, One); .print(One);
  .kill_agent(baker2); .wait(100);
  .df_search(bread, Left); .print(Left);
  .stopMAS.

+provider(Agent, Service)[source(S)] <- .print([Agent, Service, S]).
