{ include("../lib/at.asl") }
desire paint when true conflicts evacuate.
desire evacuate when fire priority 9.
!main.
+!main <- .wait(1s); +fire.
+!paint <- !at("paint"); undo { .wait(2s); !at("lid on") }; .wait(10s).
+!evacuate <- !at("evacuate"); .wait(1s).
// expect: paint at 0
// expect: lid on at 3
// expect: evacuate at 3
// expect: paint at 4
