// Every literal is in a namespace.
{ include("lib/probe.asl") }
p(0). a::p(1). b::p(2). a::~p(3).
{ begin namespace(m) }
  p(4).
  r(X) :- p(X).
  +!show(T) <- ?p(X); .print(X, " ", T, " ", ::t, " ", this_ns); +added; !default::back(arg).
{ end }
!main.

+!main <-
  !answers(X, p(X));  // expect: [0]
  !answers(X, a::p(X) & true);  // expect: [1]
  .setof(N, N::p(_), Spaces); .print(Spaces);  // expect: [a,b,default,m]
  !answers(X, m::r(X) & true);  // expect: [4]
  Space::Bare = ns::q(1); .print(Space, " ", Bare);  // expect: ns q(1)
  !error_of({ Plain = ns::q });  // expect: constraint_failed
  !error_of({ a::q = b::q });  // expect: constraint_failed
  .print(a::~p(1)[k], " ", default::p);  // expect: a::~p(1)[k] p
  !m::show(t);  // expect: 4 t m::t m
  // expect: arg
  if (m::added & not added) { .print(apart) };  // expect: apart
  Where = b; +Where::s(1); !answers(X, b::s(X) & true);  // expect: [1]
  What = s(2); +b::What; !answers(X, b::s(X) & true);  // expect: [2,1]
  .abolish(b::_); !answers(X, b::s(X) | b::p(X) | a::p(X));  // expect: [1]
  !c::any(1);  // expect: c1
  !error_of({ !show(t) });  // expect: no_applicable
  !answers(N, .member(N, [a, z]) & .namespace(N));  // expect: [a]
  .namespace_set_prop(a, size, 2); .namespace_get_prop(a, size, Size); .print(Size);  // expect: 2
  .namespace_get_prop(a, colour, Colour, none); .print(Colour).  // expect: none

+!back(T) <- .print(T).
+!N::any(X) <- .print(N, X).
