// With a deadline it stays in force, and may take up a plan that comes to apply. No plan is repeated
// unless it says `retry`, even after a lost conflict. Without one it is violated at once.
conduct selfish.
norm file when due deadline 1h.
norm call when due deadline 1h retry 1 after 5s.
norm greet when due.
desire nap when sleepy conflicts file.

due.
!main.
+!main <- .wait(1min); +sleepy; .wait(5min); .why(file, Why); .print(Why); +online.

+!nap <- .wait(1min).
+!file <- .print("by post"); .fail(error_msg("no stamp")).
+!file : online <- .print("online").
+!call <- .wait(1s); .print("calling"); .fail.
+!greet <- .wait(2s); .fail(error_msg("hoarse")).

+oblFulfilled(Norm) <- .print(Norm, " fulfilled").
+oblUnfulfilled(Norm) <- .print(Norm, " violated").
// expect: by post
// expect: calling
// expect: greet violated
// expect: calling
// expect: option: it is out of plans, and the last failed: no stamp (error(internal_action))
// expect: online
// expect: file fulfilled
// expect: call violated
