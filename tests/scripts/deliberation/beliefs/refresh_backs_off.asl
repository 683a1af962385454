{ include("../lib/at.asl") }
belief temp(Room: atom, C: number) key Room refresh read(Room).
action read(Room: atom) yields temp(Room, _).
desire cool maintain temp(lab, C) & C < 25 when true.
+!script::read(_) <- !at("try"); .fail(error(unplugged)).
+!cool <- .print("WRONG: a plan started while it was unknown").
// flags: --until 20s
// expect: try at 0
// expect: try at 1
// expect: try at 3
// expect: try at 7
// expect: try at 15
// expect-error: the refresh of temp(lab,_) failed
