// One thought serves all that a challenger contests, and their subgoals and branches are paused.
reconsider reactive by !think.
desire left when go.
desire right when go.
desire part.
desire both when alarm priority 1 conflicts left, right.
go.
!news.
+!left <- !part.
+!part <- .wait(1s); .print(part).
+!right <- for (.member(X, [1, 2])) parallel { .wait(1s); .print(X) }.
+!both <- .print(both); .stopMAS.
+!news <- .wait(500); +alarm.
+!think <- .print(thinking); .wait(2s) |&| .wait(3s); .print(thought).
// expect: thinking
// expect: thought
// expect: both
