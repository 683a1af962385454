// An atomic plan cannot be paused, so the thinking starts after it.
reconsider reactive by !think.
desire low when go.
desire high when alarm priority 1 conflicts low.
go.
+!low : not alarm <- !both_steps; .wait(1s); .print(never).
@[atomic] +!both_steps <- +alarm; .print(one); .print(two).
+!high <- .print(high).
+!think <- .print(thinking).
// expect: one
// expect: two
// expect: thinking
// expect: high
