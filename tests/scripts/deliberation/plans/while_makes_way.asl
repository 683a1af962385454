{ include("../lib/at.asl") }
desire travel.
dry.
!travel. !weather.
+!weather <- .wait(2s); -dry.
@[while(dry)] +!travel <- undo { .print("bike parked") }; .wait(10s); .print("WRONG").
+!travel <- !at("bus").
// expect: bike parked
// expect: bus at 2
