// Nested branches, the desires that they call, and their actions.
desire search when wanted commitment open_minded.
desire scan(Area, Depth).
action probe(Area: atom, Depth: int) idempotent.
+!script::probe(A, D) <- undo { +cancelled(A, D) }; .wait(5s); .print("WRONG").
wanted.
!main.
+!main <- .wait(1s); -wanted; .wait(10s);
          .print(.count(cancelled(_, _)), " ", .count(.status(_, _))).  // expect: 4 0
+!search <- for (.member(A, [north, south])) parallel { for (.range(D, 1, 2)) parallel { !scan(A, D) } }.
+!scan(A, D) <- probe(A, D).
