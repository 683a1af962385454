action safe ensures there cost 8 via model.
action risky ensures there chance 0.5: ruined cost 1 via model.
action go(Km: number) ensures there cost Km via model.
action burn ensures ruined via model.

desire careful achieve there unless ruined choose_by look_ahead.
+!careful <- .print("risky"); risky.
+!careful <- .print("safe"); safe.

// Half of 4, less 1, is more than 4 less 8.
desire thrifty achieve there unless ruined utility 4 choose_by look_ahead(50).
+!thrifty <- .print("safe"); safe.
+!thrifty <- .print("risky"); +there; risky.

desire nearest achieve there choose_by look_ahead.
+!nearest : .member(Km, [5, 2, 9]) <- .why(nearest, Why); .print(Why); go(Km).

desire prompt achieve there deadline 1min choose_by look_ahead.
+!prompt <- .print("late"); .wait(2min); go(1).
+!prompt <- .print("in time"); go(2).

// The first would do no harm, but would leave the work to the second.
desire direct achieve there choose_by look_ahead.
+!direct <- .print("in vain").
+!direct <- .print("direct"); +there.

// The first is the better only if its subgoal looks ahead too.
desire outer achieve there unless ruined choose_by look_ahead.
desire inner achieve there unless ruined choose_by look_ahead.
+!outer <- .print("by the subgoal"); !inner.
+!outer <- .print("dearly"); safe.
+!inner <- burn.
+!inner <- go(1).

desire doomed achieve there choose_by look_ahead.
+!doomed <- .print("first").
+!doomed <- .print("second").
-!doomed <- .print("failed").

!main.
+!main
   <- !afresh(careful);  // expect: safe
      !afresh(thrifty);  // expect: risky
      !afresh(nearest);
      // expect: intended: look-ahead finds it the best of 3 options: with Km = 2, it reaches the goal when imagined, at a cost of 2
      !afresh(prompt);  // expect: in time
      !afresh(direct);  // expect: direct
      !afresh(outer);  // expect: by the subgoal
      !afresh(doomed).
      // expect: first
      // expect: second
      // expect: failed
+!afresh(Goal) <- -there; -ruined; !Goal.
