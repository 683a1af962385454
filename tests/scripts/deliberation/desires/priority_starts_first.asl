desire job(J) when queued(J, P) priority P.
queued(low, 1). queued(high, 9). queued(middle, 5).
+!job(J) <- .print(J).
// expect: high
// expect: middle
// expect: low
