// Each type takes its values and refuses others.
type offer(Id: string, Price: number at "/price/total").
belief a(V: atom).
belief s(V: string).
belief n(V: number).
belief i(V: int).
belief b(V: bool).
belief e(V: one_of(red, green)).
belief l(V: list(int)).
belief o(V: optional(int)).
belief t(V: term).
belief r(V: offer).
!main.
+!main
   <- !pair(a, x, "x");                           // expect: a takes x
      !pair(s, "x", x);                           // expect: s takes x
      !pair(n, 1.5, one);                         // expect: n takes 1.5
      !pair(i, 2, 2.5);                           // expect: i takes 2
      !pair(b, true, yes);                        // expect: b takes true
      !pair(e, red, blue);                        // expect: e takes red
      !pair(l, [1, 2], [1, x]);                   // expect: l takes [1,2]
      !pair(o, none, x);                          // expect: o takes none
      !pair(o, 3, 3.5);                           // expect: o takes 3
      !pair(t, f([g]), f(_));                     // expect: t takes f([g])
      !pair(r, offer("a", 3), offer("a", free)).  // expect: r takes offer("a",3)
+!pair(Name, Good, Bad) <- !try(Name, Good); !try(Name, Bad).
+!try(Name, V) <- Fact =.. [Name, [V], []]; +Fact; .print(Name, " takes ", V).
-!try(_, _)[error(wrong_type)].
