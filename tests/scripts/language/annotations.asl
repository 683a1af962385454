// Annotations are a set, and the left side of a match needs a subset of the right side's.
{ include("lib/probe.asl") }
p(1)[b, a]. p(2)[w(1), w(2), source(bob)]. q(f(1)[k]).
!main.

+!main <-
  .print(p[c, a, b, a]);  // expect: p[a,b,c]
  !error_of({ p[a] = p[a, b] });  // expect: no_error
  !error_of({ p[a, b] = p[a] });  // expect: constraint_failed
  !error_of({ p[a] == p[a, b] });  // expect: constraint_failed
  !error_of({ f(p[a]) = f(p[a, b]) });  // expect: no_error
  !error_of({ f(p[c]) = f(p[a, b]) });  // expect: constraint_failed
  p[a|Rest] = p[a, b, c]; .print(Rest);  // expect: [b,c]
  Whole = p[a]; .print(Whole);  // expect: p[a]
  Bare[a] = p[a, b]; .print(Bare);  // expect: p
  p[w(First)] = p[w(1), w(2)]; .print(First);  // expect: 1
  !answers(W, p(2)[w(W)]);  // expect: [1,2]
  !answers(N, p(N)[source(self)]);  // expect: [1]
  !answers([N, S], p(N)[source(S)]);  // expect: [[1,self],[2,bob]]
  !answers(All, p(1)[|All]);  // expect: [[a,b,source(self)]]
  !answers(N, q(f(N)));  // expect: [1]
  !answers(N, q(f(N)[z]));  // expect: []
  ~Positive = ~p; .print(Positive);  // expect: p
  p(1)[k] =.. Parts; .print(Parts);  // expect: [default,p,[1],[k]]
  Built =.. [g, [1, 2], [z]]; .print(Built);  // expect: g(1,2)[z]
  _::Spaced =.. [ns, g, [], []]; .print(Spaced).  // expect: g
