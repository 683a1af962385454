// It ignores `unless`, and starts pass after pass with a growing delay.
{ include("../lib/at.asl") }
desire escape unless hopeless commitment blind.
hopeless.
!main.
+!main <- !escape; .print("out").
+!escape <- !at("try"); +tries(.count(tries(_))); .count(tries(_)) > 3.
// expect: try at 0
// expect: try at 1
// expect: try at 3
// expect: try at 7
// expect: out
