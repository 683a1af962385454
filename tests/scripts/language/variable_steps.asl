// A variable can stand for a goal, a belief, a query, a step or a whole body.
{ include("lib/probe.asl") }
p(1). p(2).
holds(Query) :- Query.
!main.

+!main <-
  Goal = g(1); !Goal;  // expect: 1[source(self)]
  !Goal[k];  // expect: 1[k,source(self)]
  Belief = q(1); +Belief; +Belief[source(bob)]; !answers(S, q(1)[source(S)]);  // expect: [bob,self]
  -Belief; !answers(S, q(1)[source(S)]);  // expect: [bob]
  Test = p(X); ?Test; .print(X);  // expect: 1
  !answers(Y, holds(p(Y) & Y > 1));  // expect: [2]
  !answers(Y, holds(not p(3)) & Y = yes);  // expect: [yes]
  Action = .print(action); Action;  // expect: action
  Body = { Z = 5; !g(Z) }; Body;  // expect: 5[source(self)]
  .print(Z);  // expect: 5
  +~r(1); R = r(_); if (~R) { .print(negated) };  // expect: negated
  !error_of({ !Unbound });  // expect: body_var_without_value
  !number(3);  // expect: body_var_not_literal
  !body({ a; b }).  // expect: body_var_with_op

+!g(N)[|Notes] <- .print(N, Notes).
+!number(N) <- !N.
-!number(_)[error(Kind)] <- .print(Kind).
+!body(B) <- +B.
-!body(_)[error(Kind)] <- .print(Kind).
