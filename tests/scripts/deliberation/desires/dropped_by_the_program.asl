// The internal actions for goals work on instances too.
desire job(J) when queued(J).
queued(a). queued(b). queued(c).
!main.
+!main <- .wait(1s); .intend(job(a));
          .drop_desire(job(a)); .succeed_goal(job(b)); .wait(1s);
          .findall(J, .status(job(J), _), Left); .print(Left).
+!job(J) <- undo { .print(J, " undone") }; .wait(5s); .print(J, " done").
// expect: a undone
// expect: [c]
// expect: c done
