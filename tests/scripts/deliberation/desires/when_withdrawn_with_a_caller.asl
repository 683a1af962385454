// A caller keeps an instance that is not intended.
{ include("../lib/at.asl") }
desire rest when tired conflicts work.
desire work when busy priority 1.
tired. busy.
!main.
+!main <- .wait(1s); !rest; .print("rested").
!wake.
+!wake <- .wait(2s); -tired.
+!work <- .wait(5s).
+!rest <- !at("resting").
// expect: resting at 5
// expect: rested
