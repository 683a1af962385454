// A goal with a `hard_deadline` fails if it is not done in time.
!main.

+!main <-
  !work(100)[hard_deadline(400)]; .wait(400);
  !work(400)[hard_deadline(100)]; .print(goes_on);
  !outer[hard_deadline(100)]; .print(goes_on);
  Limit = 50; !work(400)[hard_deadline(Limit * 2)];
  !loop(0)[hard_deadline(250)]; .print(end).

+!work(Time) <- .wait(Time); .print(done, Time).
-!work(Time)[error(Kind)] <- .print(Kind, Time).
+!outer <- !work(500).
-!outer[error(Kind)] <- .print(outer, " ", Kind).
+!loop(N) <- .print(round, N); .wait(100); !loop(N + 1).
-!loop(_)[error(Kind)] <- .print(Kind).

// expect: done100
// expect: deadline_reached400
// expect: goes_on
// expect: outer deadline_reached
// expect: goes_on
// expect: deadline_reached400
// expect: round0
// expect: round1
// expect: round2
// expect: deadline_reached
// expect: end
