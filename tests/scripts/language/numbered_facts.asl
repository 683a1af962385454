// A fact is still found again, whichever way the greatest number got into its table.
!main.

+!main <-
  for (.range(I, 1, 20)) { +log(I, a); };
  +log(20, a); +log(7, a); +log(word, a); +log(word, a);
  .print(.count(log(_, _)));  // expect: 21
  +level(1); -+level(2); -+level(9); +level(9);
  .findall(L, level(L), Levels); .print(Levels);  // expect: [9]
  -level(9); .print(.count(level(_))).  // expect: 0
