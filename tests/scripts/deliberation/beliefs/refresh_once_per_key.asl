belief temp(Room: atom, C: number) key Room refresh !read(Room).
+!read(R) <- .print("reading ", R); .wait(1s); +temp(R, 20).
!ask(lab, 0).
!ask(lab, 200).
!ask(hall, 400).
+!ask(R, Delay) <- .wait(Delay); ?temp(R, _); .print("got ", R).
// expect: reading lab
// expect: reading hall
// expect: got lab
// expect: got lab
// expect: got hall
