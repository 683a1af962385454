// A test goal, the choice of a plan and `requires` each wait for the refresh that they start.
{ include("../lib/at.asl") }
belief temp(Room: atom, C: number) key Room refresh read(Room).
action read(Room: atom) yields temp(Room, _).
action heat(Room: atom) requires temp(Room, C) & C < 25 via model.
+!script::read(R) <- .wait(2s); .yield(temp(R, 20)).
!main.
+!main <- ?temp(a, C); !at(C);       // expect: 20 at 2
          !choose(b);                // expect: known at 4
          heat(c); !at("heated");    // expect: heated at 6
          ?temp(a, _); !at("fresh"). // expect: fresh at 6
+!choose(R) : temp(R, _) <- !at("known").
+!choose(_) <- .print("WRONG: it did not wait").
