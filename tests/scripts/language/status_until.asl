// A run that is cut short has not failed.
// flags: --until 250ms
!tick(0).

+!tick(N) <- .print(N); .wait(100); !tick(N + 1).

// expect: 0
// expect: 1
// expect: 2
