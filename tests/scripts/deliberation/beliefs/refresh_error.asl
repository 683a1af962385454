// A test goal fails with the error of its refresh.
belief temp(Room: atom, C: number) key Room refresh read(Room).
action read(Room: atom) yields temp(Room, _).
+!script::read(_) <- .fail(error(unplugged)).
!main.
+!main <- ?temp(lab, _).
-!main[error(E)] <- .print(E).  // expect: unplugged
// expect-error: the refresh of temp(lab,_) failed
