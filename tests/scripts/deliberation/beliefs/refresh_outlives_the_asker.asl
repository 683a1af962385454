{ include("../lib/at.asl") }
belief temp(Room: atom, C: number) key Room refresh !read(Room).
+!read(R) <- .wait(2s); +temp(R, 20).
!main.
+!main <- !!ask; .wait(1s); .drop_intention(ask).
+!ask <- ?temp(lab, _); .print("WRONG: it was dropped").
+temp(_, _) <- !at("answered").  // expect: answered at 2
