// What kind of term is it?
{ include("lib/probe.asl") }
!main.

+!main <-
  Terms = [1, a, ~a, a[x], f(1), "s", [b]];
  !answers(X, .member(X, Terms) & .atom(X));  // expect: [a]
  !answers(X, .member(X, Terms) & .number(X));  // expect: [1]
  !answers(X, .member(X, Terms) & .string(X));  // expect: ["s"]
  !answers(X, .member(X, Terms) & .list(X));  // expect: [[b]]
  !answers(X, .member(X, Terms) & .literal(X));  // expect: [a,~a,a[x],f(1)]
  !answers(X, .member(X, Terms) & X \== a & .structure(X));  // expect: [~a,a[x],f(1),[b]]
  !answers(yes, Name = a & .structure(Name));  // expect: [yes]
  !answers(yes, .ground(Terms) & not .ground(f(_)) & not .ground(a[_]) & not .ground([a | _]));
  // expect: [yes]
  !answers(yes, .internal_action(.print(1)) & not .internal_action(print(1)));  // expect: [yes]
  !answers(T, .type(1, T));  // expect: [number,ground]
  !answers(T, .type(a, T));  // expect: [atom,literal,ground]
  !answers(T, .type(f(_), T));  // expect: [literal,structure]
  !answers(T, .type("s", T));  // expect: [string,ground]
  !answers(T, .type([], T));  // expect: [list,structure,ground]
  !answers(T, .type({ a; b }, T));  // expect: [literal,structure,plan,ground]
  !answers(T, .type({ h(X) :- b(X) }, T));  // expect: [literal,structure,rule]
  !answers(T, .type(_, T));  // expect: [free]
  .set.create(S); .map.create(M); .queue.create(Q);
  !answers(T, .type(S, T));  // expect: [set,ground]
  !answers(T, .type(M, T));  // expect: [map,ground]
  !answers(T, .type(Q, T));  // expect: [queue,ground]
  !error_of({ .type(1, string) });  // expect: ia_failed
  .stopMAS.
