// The assertion goals. One that does not hold is reported where it was written, and its caller goes
// on. Each is atomic, so it judges the state in which it was called, and none binds a variable.

// A list is compared by its members alone, in any order and with any repeats.
@[atomic] +!assert_equals(Expected, Actual)
   <- Complaint = ["expected ", Expected, ", but got ", Actual];
      if (.list(Expected) & (.list(Actual) | .type(Actual, set)) |
          .list(Actual) & .type(Expected, set)) {
         !judge_assertion(assert_equals(Expected, Actual), Complaint,
                          not (.member(Item, Expected) & not .member(Item, Actual)) &
                          not (.member(Item, Actual) & not .member(Item, Expected)));
      } else {
         !judge_assertion(assert_equals(Expected, Actual), Complaint, Expected == Actual);
      }.

@[atomic] +!assert_equals(Expected, Actual, Tolerance)
   <- if (.number(Expected) & .number(Actual) & .number(Tolerance)) {
         .eval(Close, Expected - Tolerance <= Actual & Actual <= Expected + Tolerance);
      } else {
         Close = false;
      }
      !judge_assertion(assert_equals(Expected, Actual, Tolerance),
                       ["expected ", Expected, " give or take ", Tolerance, ", but got ", Actual],
                       Close).

@[atomic] +!assert_not_equals(Unwanted, Actual)
   <- !judge_assertion(assert_not_equals(Unwanted, Actual),
                       ["expected anything but ", Unwanted, ", but got ", Actual],
                       Unwanted \== Actual).

@[atomic] +!assert_true(Space::Formula)
   <- .eval(Holds, Space::Formula);
      !judge_assertion(assert_true(Formula), ["expected ", Formula, " to hold"], Holds).

@[atomic] +!assert_false(Space::Formula)
   <- .eval(Holds, Space::Formula);
      !judge_assertion(assert_false(Formula), ["expected ", Formula, " not to hold"], not Holds).

@[atomic] +!assert_contains(Items, Item)
   <- !judge_assertion(assert_contains(Items, Item),
                       ["expected a list or set with ", Item, ", but got ", Items],
                       (.list(Items) | .type(Items, set)) & .member(Item, Items)).

@[atomic] +!assert_not_contains(Items, Item)
   <- !judge_assertion(assert_not_contains(Items, Item),
                       ["expected a list or set without ", Item, ", but got ", Items],
                       (.list(Items) | .type(Items, set)) & not .member(Item, Items)).

@[atomic] +!assert_greater_than(Actual, Bound)
   <- !judge_assertion(assert_greater_than(Actual, Bound),
                       ["expected a number above ", Bound, ", but got ", Actual],
                       .number(Actual) & .number(Bound) & Actual > Bound).

@[atomic] +!assert_greater_than_equals(Actual, Least)
   <- !judge_assertion(assert_greater_than_equals(Actual, Least),
                       ["expected a number of at least ", Least, ", but got ", Actual],
                       .number(Actual) & .number(Least) & Actual >= Least).

@[atomic] +!assert_between(Actual, Least, Most)
   <- !judge_assertion(assert_between(Actual, Least, Most),
                       ["expected a number from ", Least, " to ", Most, ", but got ", Actual],
                       .number(Actual) & .number(Least) & .number(Most) &
                       Least <= Actual & Actual <= Most).

@[atomic] +!force_pass <- !judge_assertion(force_pass, [], true).

@[atomic] +!force_failure(Reason)
   <- !judge_assertion(force_failure(Reason), ["forced failure: ", Reason], false).

// The condition is tried in the body, because an error in a context would only count as false.
+!judge_assertion(Assertion, Complaint, Condition)
   <- if (not Condition) { Verdict = failed } else { Verdict = passed }
      .tenet.assertion(Verdict, Complaint, File, Line);
      +test(Assertion, Verdict, File, Line).
