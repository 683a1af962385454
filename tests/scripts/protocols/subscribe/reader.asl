{ include("$tenet/protocols/subscribe.asl") }

!main.
+!main
   <- !subscribe::start(shop, price(Item, _), 1s);
      not .ground(Item);
      !subscribe::start(shop, price(tea, _), 1s);
      !subscribe::start(shop, cheap(_), 1s);
      !after(reprice(tea, 6));
      !after(reprice(bun, 1));
      .print("stopping");
      !subscribe::stop(shop, price(_, _));
      !subscribe::stop(shop, cheap(_));
      !after(reprice(cake, 2));
      !subscribe::start(shop, price(tea, _), 1s);
      !subscribe::start(shop, margin(_), 1s).
-!main[error(refused), error_msg(Text)]
   <- .print(Text); .send(shop, achieve, outlive); .my_name(Me); .kill_agent(Me).

+!after(Change) <- .wait(1s); .send(shop, achieve, Change); .wait(1s).

+price(Item, Price)[source(shop)] <- .print("+", Item, " ", Price).
-price(Item, Price) <- .print("-", Item, " ", Price).
+cheap(Item) <- .print("+cheap ", Item).
-cheap(Item) <- .print("-cheap ", Item).
