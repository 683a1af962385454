// Failures and goal control inside forks.
!main.

+!main <-
  !all; .wait(300); .print(one);
  !contained |&| (.wait(100); .print(other)); .print(two);
  !any; .print(three);
  !succeeds; .wait(300); .print(four);
  !inner |&| (.wait(100); .succeed_goal(inner)); .print(five);
  !!victim; .wait(100); .fail_goal(wrapped); .wait(400); .print(six);
  !!dropped; .wait(100); .drop_intention(dropped); .wait(300); .print(seven).

+!all <- (.wait(200); .print(unreached)) |&| .fail; .print(unreached).
-!all[error(Kind)] <- .print(all, " ", Kind).
+!contained <- .fail.
-!contained <- .print(contained).
+!any <- .fail ||| (.wait(100); .print(survivor)).
+!succeeds <- (.wait(200); .print(unreached)) |&| .succeed_goal(succeeds); .print(unreached).
+!inner <- .wait(never).
+!victim <- !wrapped; .print(caller).
+!wrapped <- (.wait(200); .print(unreached)) |&| (.wait(200); .print(unreached)).
-!wrapped <- .print(wrapped).
+!dropped <- (.wait(200); .print(unreached)) |&| (.wait(200); .print(unreached)).

// expect: all ia_failed
// expect: one
// expect: contained
// expect: other
// expect: two
// expect: survivor
// expect: three
// expect: four
// expect: five
// expect: wrapped
// expect: caller
// expect: six
// expect: seven
