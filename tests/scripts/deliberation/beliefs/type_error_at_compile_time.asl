belief stock(Item: atom, Count: int).
+!set <- +stock(bolts, many).
// expect-error: Count
// expect-status: 2
