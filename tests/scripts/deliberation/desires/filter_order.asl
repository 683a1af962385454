// Priority, then utility, then deadline, then age.
desire job(J) when queued(J, P, U) priority P utility U conflicts job(_), urgent.
desire urgent when rush deadline 1h.
queued(blocker, 9, 0).
!main.
+!main <- .wait(100); +queued(old, 0, 0); .wait(100); +queued(young, 0, 0); .wait(100); +rush;
          +queued(useful, 0, 50); +queued(important, 1, -50).
+!job(J) <- .print(J); .wait(1s).
+!urgent <- .print(urgent); .wait(1s).
// expect: blocker
// expect: important
// expect: useful
// expect: urgent
// expect: old
// expect: young
