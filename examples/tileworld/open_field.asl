// The agent in a Tileworld with no walls, simulated by its own plans, so that `tenet run` can show
// and trace what it does. A move takes 20 ms, and thinking 60 ms.

{ include("agent.asl") }

belief heading(X: int, Y: int) key none.
belief score(Earned: int, Offered: int) key none.

at(10, 10).
score(0, 0).

// What the inspector draws. The last argument is what a click asks about.
grid_size(20, 20).
grid_item(X, Y, hole, Score, fill(Id, X, Y)) :- hole(Id, X, Y, Score).
grid_item(X, Y, target, "", fill(Id, X, Y)) :- .status(fill(Id, X, Y), intended).
grid_item(X, Y, agent, "", at(X, Y)) :- at(X, Y).

!dig.

+!dig
    <- for (.range(Id, 1, 12)) { !!open(Id); .wait(60 + math.random(180)) }
       .wait(1s);
       ?score(Earned, Offered);
       .print("earned ", Earned, " of ", Offered).

+!open(Id)
    <- X = math.floor(math.random(20)); Y = math.floor(math.random(20));
       Score = 20 + math.floor(math.random(61));
       if (not at(X, Y)) { +hole(Id, X, Y, Score); !count(0, Score) }
       .wait(240 + math.random(720));
       .abolish(hole(Id, _, _, _)).

+!count(More, New) : score(Earned, Offered) <- +score(Earned + More, Offered + New).

+!script::think <- .print("thinking"); .wait(60); +has_thought.

+!script::step(X, Y) : not heading(X, Y) & not has_thought <- .wait(60); +heading(X, Y).
+!script::step(X, Y) : at(MyX, MyY)
    <- -has_thought; +heading(X, Y); .wait(20);
       if (X == MyX) { !enter(X, MyY + (Y - MyY) / math.abs(Y - MyY)) }
       else { !enter(MyX + (X - MyX) / math.abs(X - MyX), MyY) }.

@[atomic]
+!enter(X, Y)
    <- for (hole(Id, X, Y, Score)) {
           .print("filled hole ", Id, " for ", Score);
           +filled(Id); -hole(Id, _, _, _); !count(Score, 0);
       }
       +at(X, Y).
