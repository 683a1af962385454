// The contract net: a task goes to the cheapest bidder that then gets it done.
{ include("$tenet/protocols/conversation.asl") }

// For the program to add to.
contract_net::bid(_, _) :- false.

+!contract_net::award(Task, Bidders, BidTime, WorkTime, Winner)
   <- !conversation::poll(Bidders, contract_net::propose(Task, _), BidTime, Answers);
      .setof(bid(Cost, Place, Bidder),
             .nth(Place, Answers, answer(Bidder, propose(_, Cost))) & .number(Cost),
             Bids);
      .findall(call(Bidder, Task), .member(bid(_, _, Bidder), Bids), Calls);
      !conversation::first(Calls, default, WorkTime, contract_net::lost(Task), Chosen);
      if (Chosen \== none) {
          Chosen = call(Winner, Task);
      } elif (Bids == []) {
          .concat("nobody bid for ", Task, Text);
          .fail(error(no_bids), error_msg(Text));
      } else {
          .concat("every bidder failed at ", Task, Text);
          .fail(error(failed), error_msg(Text));
      }.

+!contract_net::propose(Task, Cost) <- ?contract_net::bid(Task, Cost).
