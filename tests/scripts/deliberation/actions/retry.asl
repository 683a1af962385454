{ include("../lib/at.asl") }
action flaky retry 2 timeout 1s idempotent.
action broken retry 1.
action once.
+!script::flaky : .count(sent(_), N) & N < 2 <- +sent(N); .wait(1h).
+!script::flaky.
+!script::broken <- .print("broken"); .fail.
+!script::once <- .print("once"); .fail.
!main.
+!main <- flaky; !at("third time"); !try(broken); !try(once).
+!try(A) <- A.
-!try(_).
// expect: third time at 2
// expect: broken
// expect: broken
// expect: once
