// The plan that caused them does not wait for their plans.
{ include("../lib/at.asl") }
belief level(N: int) key none.
derive high when level(N) & N > 1.
action shut ensures closed via model.
action look yields seen(_).
belief seen(What: atom).
+!script::look <- .yield(seen(cat)).
level(1).
!main.
+!main <- +level(2); shut; look; !at("main").  // expect: main at 0
-level(1) <- .wait(1s); !at("replaced").       // expect: replaced at 1
+level(2) <- .wait(2s); !at("replacing").      // expect: replacing at 2
+high <- .wait(3s); !at("derived").            // expect: derived at 3
+closed <- .wait(4s); !at("ensured").          // expect: ensured at 4
+seen(cat) <- .wait(5s); !at("yielded").       // expect: yielded at 5
