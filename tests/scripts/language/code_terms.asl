// Bodies, triggers, rules and plans are terms.
!main.

+!main <-
  { Head; Tail } = { a; !b; +c }; .print(Head, " ", Tail);  // expect: a { !b; +c }
  N = 3; .print({ !g(N); ?q; -+r(N); !!s; -t; .print(N) });
  // expect: { !g(3); ?q; -+r(3); !!s; -t; .print(3) }
  .print({ +!g(N) : N > 0 <- act });  // expect: { +!g(3) : (3 > 0) <- act }
  .print({ -!g }, { +b[k] }, { -?q }, { ^!g });  // expect: { -!g }{ +b[k] }{ -?q }{ ^!g }
  .print({ h(N) :- a & not b | N > 1 });  // expect: { h(3) :- ((a & not (b)) | (3 > 1)) }
  { @Label +!Goal : Context <- Body } = { @l[k] +!go(1) : near & day <- walk; rest };
  .print(Label, " ", Goal, " ", Context, " ", Body);
  // expect: l[k] go(1) (near & day) { walk; rest }
  { +!Which } = { +!this }; .print(Which);  // expect: this
  .print({ if (a) { b } else { c }; for (d) { e }; while (f) { g } });
  // expect: { .if_then_else(a,b,c); .foreach(d,e); .loop(f,g) }
  .print({ a |&| b; c ||| d });  // expect: { .fork(and,a,b); .fork(or,c,d) }
  .print({ +>a; ++b; --c; +<d });  // expect: { +>a; ++b; --c; +d }
  .print({ });  // expect: { }
  !walk({ !a; +b; c }).

+!walk({ }).
+!walk({ Step; Rest }) <- .print(Step); !walk(Rest).

// expect: !a
// expect: +b
// expect: c
