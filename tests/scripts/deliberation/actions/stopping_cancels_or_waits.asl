// Only an idempotent action with no `ensures` is cancelled once sent.
{ include("../lib/at.asl") }
action look idempotent.
action set ensures done idempotent.
action post.
desire run(Action) deadline 1s.
+!script::look <- .wait(5s); .print("WRONG: not cancelled").
+!script::set <- .wait(5s).
+!script::post <- .wait(5s).
!main.
+!main <- !run(look);  // expect: look at 1
          !run(set);   // expect: set at 6
          ?done;
          !run(post).  // expect: post at 11
+!run(A) <- A; .print("WRONG: the plan went on").
-!run(A)[error(deadline)] <- !at(A).
