// Each pass looks ahead afresh, in a roll-out too.
belief heat(Degrees: int) key none.
action stoke(By: int) requires heat(D) ensures heat(D + By) cost By via model.

desire patient achieve heat(D) & D >= 5 retry 2 after 1s choose_by look_ahead.
desire stubborn achieve heat(D) & D >= 10 commitment blind choose_by look_ahead.
desire warm when winter maintain heat(D) & D >= 15 choose_by look_ahead.

+!patient <- stoke(1).
+!patient <- stoke(1).
+!stubborn <- stoke(1).
+!stubborn <- stoke(1).
+!warm <- stoke(1).
+!warm <- stoke(1).

heat(0).

!main.
+!main
   <- .imagine(patient, Outcome, Cost, _);
      .print(Outcome, " ", Cost);  // expect: achieved 5
      !patient; !show;  // expect: 5
      !stubborn; !show;  // expect: 10
      +winter; .wait(1min); !show.  // expect: 15
+!show : heat(D) <- .print(D).
