// A theory of mind: whoever misses an event keeps the belief that they had, and so on for what they
// believe of others.
{ include("$tenet/protocols/request.asl") }

// The first argument is a point of view: [] is the agent's own, [anne] what it takes Anne to
// believe, and [anne, sally] what it takes Anne to believe that Sally believes.
belief place(View: list(atom), Thing: atom, Where: atom) key View, Thing.

holds(Fact) :- from([], Fact).

from(View, at(Thing, Where)) :- place(View, Thing, Where).
from(View, believes(Agent, Fact)) :- .concat(View, [Agent], Inner) & from(Inner, Fact).

// Every witness sees those who are in the room, and nobody sees a hidden one.
@[atomic]
+put(Thing, Where, InRoom, Hidden)
   <- +place([], Thing, Where);
      for (.member(Witness, InRoom) | .member(Witness, Hidden)) {
          +place([Witness], Thing, Where);
          for (.member(Seen, InRoom)) { +place([Witness, Seen], Thing, Where) };
      }.

request::accepts(stage, tell_whether(_)).

+!tell_whether(Fact) : holds(Fact).
