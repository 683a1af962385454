// The default is the environment, and so is where an action goes when no script applies.
action ring(Times: int) ensures rung(Times).
+!script::ring(1) <- .print("scripted").
!main.
+!main <- ring(1); ring(2); .print(.count(rung(_))).
// flags: --environment log
// expect: scripted
// expect: [environment] via_host does ring(2)
// expect: 2
