// What a failed or finished query bound is undone, and a pattern is matched anew each time.
{ include("lib/probe.asl") }
p(1). p(2).
!main.

+!main <-
  if (A = 1 & false) { .fail }; .print(A);  // expect: A<no-value>
  ?not (B = 1 & false); .print(B);  // expect: B<no-value>
  .findall(C, C = 1, _); .print(C);  // expect: C<no-value>
  .count(D = 1, _); .print(D);  // expect: D<no-value>
  .delete(f(_), [f(1), g, f(2)], Rest); .print(Rest);  // expect: [g]
  !drop_queued.  // expect: []

@[atomic] +!drop_queued <- !!g(1); !!g(2); .drop_desire(g(_)); !answers(N, .desire(g(N))).
+!g(_).
