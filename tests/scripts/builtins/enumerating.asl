// Looking through beliefs, goals and plans gives each answer once, whatever is done with the answers.
n(1). n(2). n(3).
!main.

+!main
   <- for (.belief(n(X))) { -n(X); +n(X + 10) };
      .setof(X, n(X), Ns); .print(Ns);  // expect: [11,12,13]
      .findall(X, .belief(n(X)) & X < 13, Small); .print(Small);  // expect: [12,11]

      !!nap(1); !!nap(1); !!nap(2); .wait(1);
      .findall(X, .intend(nap(X)), Naps); .print(Naps);  // expect: [1,1,2]
      .count(.desire(nap(1)), Twins); .print(Twins);  // expect: 2
      for (.desire(nap(X))) { !!nap(X + 10) };
      .wait(1);
      .findall(X, .desire(nap(X)), More); .print(More);  // expect: [1,1,2,11,11,12]
      .count(.desire(nap(X)) & .drop_desire(nap(X)), _);
      .findall(X, .desire(nap(X)), Left); .print(Left);  // expect: []

      .findall(X, .relevant_plan({ +!go(X) }, _), Places); .print(Places).  // expect: [home,work,home]

+!nap(_) <- .wait(1000).
+!go(home) : tired.
+!go(work).
+!go(home).
