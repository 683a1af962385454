// To call a norm's goal incurs the obligation.
norm reply(Letter) deadline 1min.

!main.
+!main
   <- !reply(quick);
      .send(self, achieve, reply(recalled)); .wait(1s);
      .send(self, unachieve, reply(recalled)); .wait(1s);
      !reply(slow).
-!main[error(deadline)] <- .wait(1s); .print("the caller failed").

+!reply(quick).
+!reply(_) <- .wait(1h).

+oblFulfilled(Norm) <- .print(Norm, " fulfilled").
+oblInactive(Norm) <- .print(Norm, " withdrawn").
+oblUnfulfilled(Norm) <- .print(Norm, " violated").
// expect: reply(quick) fulfilled
// expect: reply(recalled) withdrawn
// expect: reply(slow) violated
// expect: the caller failed
