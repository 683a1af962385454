// Neither a subgoal that it shares with the paused intention, nor one in conflict, blocks it.
reconsider reactive by !think.
desire low when go.
desire high when alarm priority 1 conflicts low.
desire look_up.
desire ponder conflicts low.
go.
!news.
+!news <- .wait(500); +alarm.
+!low <- !look_up; .print(never).
+!look_up <- .wait(1s); .print(looked_up).
+!think <- !look_up; !ponder.
+!ponder <- .print(pondered).
+!high <- .print(high); .stopMAS.
// expect: looked_up
// expect: pondered
// expect: high
