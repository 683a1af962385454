// Sends the same customers to every desk, and then compares what the desks earned.

desks([cautious, bold, every3, reactive, adaptive]).

!open.

+!open : desks(Desks)
    <- for (.range(Id, 1, 2000)) {
           .wait(10s + math.random(50s));
           Worth = math.round(10 / (0.02 + math.random));  // Most are small, and a few are large.
           !!visit(Id, Worth, 2 + math.floor(math.random(14)));
       }
       .wait(10min);
       for (.member(Desk, Desks)) {
           .send(Desk, askOne, earned(_), earned(Total));
           .print(Desk, " earned ", Total);
       }.

+!visit(Id, Worth, Replies)
    <- .broadcast(achieve, arrive(Id, Worth, Replies));
       .wait(1min + math.random(2min));
       .broadcast(achieve, leave(Id)).
