// `tenet test` runs each plan labelled @[test], in order.
{ include("clerk.asl") }

@[test]
+!an_order_lowers_the_stock
   <- +stock(nuts, 5);
      !order(nuts, 2);
      !assert_true(stock(nuts, 3)).

@[test]
+!too_large_an_order_takes_nothing
   <- !order(bolts, 4);
      !assert_true(stock(bolts, 3)).
