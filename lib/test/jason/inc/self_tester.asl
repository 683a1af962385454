// Tests of the test library itself.

// Comes before the library's plan, so that a failure which is meant to happen is not reported.
+!judge_assertion(_, _, Condition) : awaiting_failure
   <- if (not Condition) { -awaiting_failure }.

{ include("$jasonJar/test/jason/inc/tester_agent.asl") }

+!refute(Assertion)
   <- +awaiting_failure;
      !Assertion;
      if (awaiting_failure) { -awaiting_failure; !force_failure(accepted(Assertion)) }.

colour(sky, blue).
shop::open.

@[test] +!equality
   <- !assert_equals(f("a"), f("a"));      !refute(assert_equals("a", a));
      !refute(assert_equals(1, _));        !refute(assert_equals(p, p[note]));
      !assert_not_equals(1, 2);            !refute(assert_not_equals(1, 1)).

@[test] +!lists_are_compared_by_members
   <- !assert_equals([a, b], [b, a, a]);   !refute(assert_equals([], none));
      !refute(assert_equals([a, b], [a])); !refute(assert_equals([a], [a, b])).

@[test] +!tolerance
   <- !assert_equals(10, 10.5, 0.5);       !refute(assert_equals(10, 10.6, 0.5));
      !assert_equals(10, 9.5, 0.5);        !refute(assert_equals(10, 9.4, 0.5));
      !refute(assert_equals(10, ten, 0.5)).

@[test] +!formulas
   <- !assert_true(colour(sky, Colour));   !refute(assert_true(colour(sea, _)));
      !assert_false(.ground(Colour));      !refute(assert_false(colour(_, blue) & 1 < 2));
      !assert_true(shop::open);            !refute(assert_false(shop::open)).

@[test] +!membership
   <- !assert_contains([a, b], b);         !refute(assert_contains([a], b));
      !assert_not_contains([a], b);        !refute(assert_not_contains([a, b], b));
      !refute(assert_not_contains(none, b)).

@[test] +!bounds
   <- !assert_greater_than(2, 1);          !refute(assert_greater_than(1, 1));
      !assert_greater_than_equals(1, 1);   !refute(assert_greater_than_equals(0, 1));
      !assert_between(1, 1, 2);            !refute(assert_between(0, 1, 2));
      !assert_between(2, 1, 2);            !refute(assert_between(3, 1, 2));
      !refute(assert_greater_than(many, 1)).

@[test] +!forced_verdicts <- !force_pass; !refute(force_failure("on purpose")).

@[test] +!mocks
   <- !create_mock_agent(echo);
      .send(echo, tellHow, { +!ping[source(Asker)] <- .send(Asker, tell, pong) });
      .send(echo, achieve, ping);
      !wait_idle(echo);
      .wait(pong, 1000, _);
      !assert_true(pong[source(echo)]);
      .kill_agent(echo).

@[test] +!timing
   <- !check_performance(doze, 3, Nanoseconds);
      !assert_greater_than(Nanoseconds, 1000000).

+!doze <- .wait(2).
