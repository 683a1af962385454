// The timeout starts after the approval.
{ include("../lib/at.asl") }
action wipe(Disk: atom) approval timeout 5s.
+!script::wipe(_) <- !at("sent"); .wait(4s).
!main.
+!main <- wipe(old); !at("done"); .print(.count(approval(_, _))).
+approval(Id, Action) <- .print(Action); .wait(1min); .approve(Id).
// expect: wipe(old)
// expect: sent at 60
// expect: done at 64
// expect: 0
