{ include("../lib/try.asl") }
belief level(Litres: int) key none.
desire stocked when level(_) maintain not low.

!use.
+!use <- !try(drain(9)); drain(3); .wait(level(5)); .print("full again").
+!stocked <- fill.
+level(L) <- .print("level ", L).
+low <- .print("low").
