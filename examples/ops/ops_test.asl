// The ops agent with no cluster at all: each test says how the actions behave.
{ include("ops.asl") }

+!script::measure(S) : reading(S, Ms) <- .yield(latency(S, Ms)).
+!script::measure(_) <- .fail(error(unreachable), error_msg("the metrics server is down")).

+!script::find_machines(_, _) <- .wait(20s).

+!script::scale(S, Count) : trouble(S, Kind) <- -trouble(S, Kind); +sent(S, Count); !suffer(Kind).
+!script::scale(S, Count) <- +sent(S, Count); -reading(S, _); +reading(S, 150).

+!suffer(refusal) <- .fail(error(quota), error_msg("no quota left")).
+!suffer(silence) <- .wait(1h).

// A service with two replicas, which has been fast for two minutes and now is not.
+!spike(S)
   <- +reading(S, 150); +replicas(S, 2); +budget(S, 1000);
      .wait(2min);
      -reading(S, 150); +reading(S, 300); +latency(S, 300).

@[test]
+!a_refused_scaling_is_tried_again
   <- +trouble(shop, refusal);
      !spike(shop);
      .wait(21s);
      !assert_true(sent(shop, 4) & replicas(shop, 2));
      .wait(2min);
      !assert_true(replicas(shop, 4) & .status(fast(shop), dormant)).

@[test]
+!a_scaling_that_hangs_times_out_and_is_tried_again
   <- +trouble(mail, silence);
      !spike(mail);
      .wait(29s);
      !assert_true(sent(mail, 4) & replicas(mail, 2) & .status(fast(mail), intended));
      .wait(2min);
      !assert_true(replicas(mail, 4) & .status(fast(mail), dormant)).

@[test]
+!a_bad_reading_that_cannot_be_refreshed_scales_nothing
   <- +replicas(search, 2); +latency(search, 900); +budget(search, 1000);
      .wait(10min);
      !assert_true(steady(search, 2) & .stale(latency(search, 900)));
      !assert_false(sent(search, _)).
