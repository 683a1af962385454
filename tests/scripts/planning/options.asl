// With no plan yet, an instance stays an option, holds nobody back, and plans when beliefs change.
action cool requires fan ensures not hot.
desire comfy when room maintain not hot plan_with search.
desire report when room achieve reported plan_with search priority 9 conflicts chores.
action send requires online ensures reported.
desire chores when room.

room. hot.

+!chores <- .wait(1s); .status(report, S); .print(S); +fan; .wait(1s); +hot; .wait(1s); +online; .wait(1s); .print("done").
+!script::cool <- .print("cool").
+!script::send <- .print("send"); .stopMAS.
// expect: option
// expect: cool
// expect: cool
// expect: send
