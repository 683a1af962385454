{ include("../lib/at.asl") }
derive overdue(Job) when due(Job, Time) & .after(Time).
!main.
+!main <- +due(report, system.time + 5s); +due(audit, system.time + 2s); +due(tax, 0).
+overdue(Job) <- !at(Job).
// expect: tax at 0
// expect: audit at 2
// expect: report at 5
