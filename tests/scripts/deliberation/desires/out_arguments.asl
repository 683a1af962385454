desire quote(Item, out Price).
!ask(ann). !ask(bob).
+!ask(Who) <- !quote(tea, P); .print(Who, " ", P).
+!quote(tea, 3) <- .print("once"); .wait(1s).
// expect: once
// expect: ann 3
// expect: bob 3
