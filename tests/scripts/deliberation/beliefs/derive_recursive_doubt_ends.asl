// What a stale fact made unknown is known again once that fact is forgotten.
belief edge(From: atom, To: atom) stale_after 1s forget_after 3s.
derive reached(X) when start(X) | reached(Y) & edge(Y, X).
start(a). edge(a, b).
!main.
+!main <- .wait(2s); !show;  // expect: unknown
          .wait(2s); !show.  // expect: out of reach
+!show : not reached(b) <- .print("out of reach").
+!show <- .print("unknown").
