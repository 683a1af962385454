// A plan keeps to the prohibitions that will be in force at each of its steps.
action disarm requires armed ensures not armed.
action enter ensures inside & armed.
action smash ensures inside cost 0.
action shout ensures heard.
norm guarded when armed forbids enter.
norm gentle forbids smash violable.
norm hush forbids shout deadline 5s.
desire get_in achieve inside plan_with search.
desire call when inside achieve heard plan_with search.

armed.

!get_in.
+!script::disarm <- .print("disarm").
+!script::enter <- .print("enter"); .wait(1s).
+!script::shout <- .print("shout").
+oblFulfilled(hush) <- .print("the hush is over").
// expect: disarm
// expect: enter
// expect: the hush is over
// expect: shout
