// It guards any plan, with the plan's bindings, through its subgoals and only until it ends.
{ include("../lib/at.asl") }
clear(a). clear(b).
!main. !block.
+!main <- !drive(a, 1s); !drive(b, 10s).
@[while(clear(Road))] +!drive(Road, Time) <- !roll(Time); !at(Road).  // expect: a at 1
+!roll(Time) <- .wait(Time).
-!drive(_, _)[error(E)] <- !at(E).                                    // expect: while_failed at 3
+!block <- .wait(2s); -clear(a); .wait(1s); -clear(b).
