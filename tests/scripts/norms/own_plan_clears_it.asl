// A plan that makes `when` false runs to its end, past the deadline too. If `when` holds again
// meanwhile, that is a new obligation.
norm empty(Bin) when full(Bin) deadline 10s.

full(kitchen).
!main.
+!main <- .wait(30s); +full(kitchen).

+!empty(Bin) <- -full(Bin); .wait(1min); .print("back from the yard").

+oblCreated(Norm) <- .print(Norm, " created").
+oblFulfilled(Norm) <- .print(Norm, " fulfilled").
// expect: empty(kitchen) created
// expect: back from the yard
// expect: empty(kitchen) fulfilled
// expect: empty(kitchen) created
// expect: back from the yard
// expect: empty(kitchen) fulfilled
