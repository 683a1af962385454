// An agent for the Tileworld. Run it with
//
//     tenet lab tileworld --agent examples/tileworld/agent.asl

belief at(X: int, Y: int) key none.
belief hole(Id: int, X: int, Y: int, Score: int) key Id.
belief filled(Id: int) forget_after 1s.

// One move along the way. If the place is a new one, the way has to be thought out first.
action step(X: int, Y: int) timeout 7d.
action think timeout 7d.

// The distance ignores walls, which makes it a cheap estimate.
desire fill(Id, X, Y)
    when hole(Id, X, Y, Score) & at(MyX, MyY)
    utility Score / (math.abs(X - MyX) + math.abs(Y - MyY))
    achieve filled(Id)
    conflicts fill(_, _, _).

reconsider adaptive by !think.

+!fill(_, X, Y) <- while (not at(X, Y)) { step(X, Y) }.

+!think <- think.
