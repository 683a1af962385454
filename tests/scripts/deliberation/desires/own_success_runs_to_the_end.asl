// Also when a subgoal or an action of the plan makes the condition true.
{ include("../lib/at.asl") }
desire make(X) achieve made(X).
desire delegate(X).
action build(X: atom) ensures made(X) via model.
!main.
+!main <- for (.member(X, [step, subgoal, desire, action])) { !make(X); !at(X) }.
+!make(step) <- +made(step); .wait(1s).
+!make(subgoal) <- !plain; .wait(1s).
+!make(desire) <- !delegate(desire); .wait(1s).
+!make(action) <- build(action); .wait(1s).
+!plain <- +made(subgoal).
+!delegate(X) <- +made(X).
// expect: step at 1
// expect: subgoal at 2
// expect: desire at 3
// expect: action at 4
