// Goals that wait are listed in the order they began, whichever ended in between.
!main.

+!main
   <- !!nap(1); !!nap(2); !!nap(3); .wait(1);
      .drop_intention(nap(1)); .drop_intention(nap(2));
      !!nap(4); !!nap(5); .wait(1);
      .findall(N, .intend(nap(N)), All); .print(All);  // expect: [3,4,5]
      .intend(nap(First)); .print(First);              // expect: 3
      !nap(own);
      .drop_desire(nap(_)).

+!nap(own) <- .findall(N, .intend(nap(N)), All); .print(All).  // expect: [own,3,4,5]
+!nap(_) <- .wait({ +never }).
