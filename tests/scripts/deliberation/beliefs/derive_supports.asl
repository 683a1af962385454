// The fact comes with its first support, goes with its last, and is there by the next step.
{ include("../lib/at.asl") }
derive wet when rain | sprinkler.
derive slippery when wet.
!main.
+!main <- +rain; ?slippery; .wait(1s); +sprinkler; .wait(1s); -rain; .wait(1s);
          -sprinkler; if (slippery) { .print("WRONG: not settled") }.
+slippery <- !at("+").  // expect: + at 0
-slippery <- !at("-").  // expect: - at 3
