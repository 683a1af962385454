// Only an instance with an applicable plan is committed to.
{ include("../lib/at.asl") }
desire fly when true priority 9 conflicts walk.
desire walk when true.
!main.
+!main <- .wait(1s); .status(fly, S); .print(S); +wings.
+!fly : wings <- !at("fly"); .wait(1s).
+!walk <- !at("walk"); .wait(5s).
// expect: walk at 0
// expect: option
// expect: fly at 1
// expect: walk at 2
