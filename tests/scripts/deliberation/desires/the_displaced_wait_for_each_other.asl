// One loser winds up sooner than the other, and does not start again before the winner has.
desire quick when go.
desire slow when go.
desire both when alarm priority 1 conflicts quick, slow.
go.
!news.
+!news <- .wait(500); +alarm.
+!quick <- .print(quick); .wait(1s).
+!slow <- undo { .wait(100); .print(undone) }; .wait(1s).
+!both <- .print(both).
// expect: quick
// expect: undone
// expect: both
// expect: quick
