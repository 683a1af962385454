{ include("$tenet/protocols/auction.asl") }
{ include("$tenet/protocols/request.asl") }

!main.
+!main <- for (.member(Item, [vase, clock, lamp, rug, mug])) parallel { !sell(Item) };
          .setof(Result, result(Result), Results);
          for (.member(Result, Results)) { .print(Result) }.

+!sell(Item)
   <- !auction::sell(Item, [ann, bob, cy], 11, 1s, Winner, Price);
      +result([Item, Winner, Price]).
-!sell(Item)[error_msg(Text)|Failure] : .member(error(Kind), Failure) & Kind \== internal_action
   <- +result([Item, Kind, Text]).
