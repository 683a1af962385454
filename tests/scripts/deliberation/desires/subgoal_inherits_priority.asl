{ include("../lib/at.asl") }
desire rescue when alarm priority 9.
desire drive conflicts park.
desire park when true priority 5.
!main.
+!main <- .wait(1s); +alarm.
+!rescue <- !drive.
+!drive <- !at("drive"); .wait(2s).
+!park <- !at("park"); .wait(5s).
// expect: park at 0
// expect: drive at 1
// expect: park at 3
