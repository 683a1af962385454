// Durations are numbers of milliseconds, unless a name goes on after the unit.
!main.
+!main <- .print([250ms, 30s, 5min, 2h, 7d, 1s + 1]);  // expect: [250,30000,300000,7200000,604800000,1001]
          .print(7div 2).                              // expect: 3
