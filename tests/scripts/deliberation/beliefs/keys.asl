// One fact per key: some arguments, all of them, or none.
belief price(Shop: atom, Item: atom, Cents: int) key Shop, Item.
belief likes(Who: atom, What: atom).
belief mode(Mode: atom) key none.
!main.
+!main
   <- +price(a, tea, 1); +price(a, jam, 2); +price(b, tea, 3); +price(a, tea, 4);
      .setof(C, price(_, _, C), Prices); .print(Prices);  // expect: [2,3,4]
      +likes(ann, tea); +likes(ann, jam); +likes(ann, tea);
      .print(.count(likes(_, _)));                        // expect: 2
      +mode(day); +mode(night);
      .findall(M, mode(M), Modes); .print(Modes).         // expect: [night]
