belief latency(Service: atom, Ms: number).
+!g <- +latency(api, fast).
// expect-error: 2:22: error: argument Ms of latency must be a number, but is fast
// expect-status: 2
