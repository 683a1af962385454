// A run that can go no further names what is left.
!formula. !event. !paused. !condition. !answer.

+!formula <- .wait(never).
+!event <- .wait({ +never }).
+!paused <- .suspend.
+!condition <: never <- true.
+!answer <- .send(self, askOne, slow, _).
+?slow <- .suspend.

// expect-error: report_blocked.asl:4:14: warning: [report_blocked] +!formula waits for a condition
// expect-error: report_blocked.asl:5:12: warning: [report_blocked] +!event waits for an event
// expect-error: report_blocked.asl:6:13: warning: [report_blocked] +!paused is suspended
// expect-error: report_blocked.asl:7:1: warning: [report_blocked] +!condition waits for its goal
// expect-error: report_blocked.asl:8:13: warning: [report_blocked] +!answer waits for an answer
