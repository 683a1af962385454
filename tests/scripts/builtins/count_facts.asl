// `.count` of one literal needs no search, and must agree with one.
p(1, 1). p(1, 2)[source(ann), source(bob), late]. p(2, 2)[source(ann)[source(cy)]]. p(0, f(a)[x]). p(3, "s").
q(ns::a). q(b).
r(1). r(X) :- p(X, X).
!main.

+!main <-
  .print(.count(p(_, _)), .count(p(1, _)), .count(p(X, X)), .count(p(9, _)), .count(none(_)));  // expect: 52200
  .print(.count(p(_, _)[source(_)]), .count(p(_, _)[source(ann)]), .count(p(1, 2)[source(cy)]));  // expect: 620
  .print(.count(p(_, f(a))), .count(p(_, f(a)[y])), .count(p(_, "s")), .count(p(_, "t")));  // expect: 1010
  Zero = -1 * 0; Same = Other;
  .print(.count(p(Zero, _)), .count(p(Same, Other)), .count(p(Y, _)[source(Y)]));  // expect: 120
  .print(.count(q(_)), .count(r(_)));  // expect: 13
  for (.range(I, 1, 40)) { +n(I mod 4, I); };
  .print(.count(n(3, _)));  // expect: 10
  !!add; .wait(.count(n(3, _), 11));
  .print(woken).  // expect: woken

+!add <- .wait(10); +n(3, 0).
