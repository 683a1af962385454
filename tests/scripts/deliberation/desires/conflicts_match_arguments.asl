// Declared on one side only, and for one room at a time.
{ include("../lib/at.asl") }
desire heat(R) when cold(R) priority 2 conflicts air(R).
desire air(R) when stuffy(R).
cold(lab). stuffy(lab). stuffy(hall).
+!heat(_) <- .wait(5s).
+!air(R) <- !at(R).
// expect: hall at 0
// expect: lab at 5
