{ include("../lib/at.asl") }
action shrink ensures small.
desire save when true achieve small conflicts grow.
desire grow when spike priority 9.
+!script::shrink <- .wait(5s).
!main.
+!main <- .wait(1s); +spike.
+!save <- shrink; .print("WRONG: the plan went on").
+!grow : small <- !at("grow").  // expect: grow at 5
+!grow <- .print("WRONG: it chose before the result came").
