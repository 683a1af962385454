// Changing annotations, and copying terms.
{ include("lib/probe.asl") }
!main.

+!main <-
  !answers(X, .add_annot(p(1)[b], a, X));  // expect: [p(1)[a,b]]
  !answers(X, .add_annot([p, [q], 1, "s"], a, X));  // expect: [[p[a],[q[a]],1,"s"]]
  !answers(X, .add_nested_source(p, bob, X));  // expect: [p[source(bob)]]
  !answers(X, .add_nested_source([p[k, source(ann)], 1], bob, X));
  // expect: [[p[k,source(bob)[source(ann)]],1]]
  !answers(X, .remove_source_annot(p[k, source(ann), source(bob)], X));  // expect: [p[k]]
  !answers(X, .remove_source_annot([p[source(ann)], 1], X));  // expect: [[p,1]]
  .copy_term(f(A, A, b), f(1, B, C)); A = 2; .print(A, B, C);  // expect: 21b
  .rename_apart(f(D, D), f(1, E)); D = 2; .print(D, E);  // expect: 21
  !answers(X, .get_src_info(f(1), f(X)));  // expect: [1]
  !answers(X, .get_src_info({ !go(home); stop }, go(X)));  // expect: [home]
  !error_of({ .get_src_info(1, _) });  // expect: ia_failed
  .stopMAS.
