// A message of the wrong type is refused, and the agent goes on.
belief stock(Item: atom, Count: int) key Item.
!main.
+!main <- X = many; .send(self, tell, stock(bolts, X)); .send(self, tell, stock(nuts, 2)); .wait(1s);
          .findall(I, stock(I, _), Items); .print(Items).  // expect: [nuts]
// expect-error: Count
