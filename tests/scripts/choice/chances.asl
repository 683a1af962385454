belief face(Side: atom) key none.
action toss(Bias: number) ensures face(heads) chance Bias: face(tails) chance 0.1: fail(lost) & not face(_) via model.
action knock ensures open chance 1: fail & knocked(math.random) retry 2 via model.
action real ensures done chance 1: fail.
+!script::real.

!main.
+!main
   <- for (.range(I, 1, 200)) { !toss(I) };
      for (.member(Side, [heads, tails, lost])) { .print(math.round(.count(seen(_, Side)) / 60)) };
      // expect: 2
      // expect: 1
      // expect: 0
      ?seen(_, lost);
      // Each roll-out has luck of its own.
      Lost = .count(.range(_, 1, 100) & .imagine({ toss(0) }, failed(lost)));
      Lost > 2 & Lost < 20;
      // A service decides for itself.
      real;
      !attempt(toss(0.95));  // expect: wrong_type: the chances of toss(0.95) add up to 1.05, which is more than 1
      !attempt(toss(-1));  // expect: wrong_type: a chance of toss(-1) is -1, which is no probability
      !attempt(knock);  // expect: action_failed: knock failed by chance
      .print(.count(knocked(_))).  // expect: 3
+!toss(I) <- toss(0.3); ?face(Side); +seen(I, Side).
-!toss(I)[error(lost)] : not face(_) <- +seen(I, lost).
+!attempt(Action) <- Action.
-!attempt(_)[error(Kind), error_msg(Text)] <- .print(Kind, ": ", Text).
