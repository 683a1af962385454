// A keyword opens a declaration only before a name or a `~`.
belief(x).
desire.
action(1).
belief ~open(Door: atom) forget_after 1s.
!main.
+!main : belief(X) & desire & action(N)
   <- .print(X, N);                               // expect: x1
      +~open(front); .print(.count(~open(_)));    // expect: 1
      .wait(2s); .print(.count(~open(_))).        // expect: 0
