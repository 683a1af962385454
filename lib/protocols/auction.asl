// A sealed-bid auction in which the highest bidder pays the second price.
{ include("$tenet/protocols/conversation.asl") }

// For the program to add to.
auction::bid(_, _) :- false.

+!auction::sell(Item, Bidders, Reserve, Timeout, Winner, Price)
   <- !conversation::poll(Bidders, auction::offer(Item, _), Timeout, Answers);
      .setof(bid(Rank, Place, Bidder, Amount),
             .nth(Place, Answers, answer(Bidder, offer(_, Amount))) & .number(Amount) &
                 Amount >= Reserve & Rank = -Amount,
             Bids);
      ?auction::sales(Bids, Item, Reserve, Calls);
      !conversation::first(Calls, auction, Timeout, auction::lost(Item), Chosen);
      if (Chosen \== none) {
          Chosen = call(Winner, buy(_, Price));
      } elif (Bids == []) {
          .concat("nobody bid ", Reserve, " or more for ", Item, Text);
          .fail(error(no_bids), error_msg(Text));
      } else {
          .concat("no bidder paid for ", Item, Text);
          .fail(error(failed), error_msg(Text));
      }.

// What each would pay, if all above it default.
auction::sales([], _, _, []).
auction::sales([bid(_, _, Bidder, _)|Lower], Item, Reserve, [call(Bidder, buy(Item, Price))|Calls])
    :- (Lower = [bid(_, _, _, Price)|_] | Price = Reserve) &
       auction::sales(Lower, Item, Reserve, Calls).

+!auction::offer(Item, Amount) <- ?auction::bid(Item, Amount).
