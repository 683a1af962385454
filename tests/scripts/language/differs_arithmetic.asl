// Arithmetic, where Tenet differs from Jason on purpose.
{ include("lib/probe.asl") }
next(X, N + 1) :- N = X.
!bystander. !main.

+!main <-
  Zero = 0; !error_of({ _ = 1 div Zero });  // expect: arithmetic_error
  .print(3e9 div 1);  // expect: 3000000000
  Atom = a; !error_of({ _ = Atom + 1 });  // expect: arithmetic_error
  !error_of({ _ = math.sqrt(Atom) });  // expect: wrong_arguments
  !error_of({ Zero / Zero >= 1 });  // expect: constraint_failed
  .print(math.max([-3, -1]));  // expect: -1
  Empty = []; !error_of({ _ = math.max(Empty) });  // expect: wrong_arguments
  !answers(yes, next(1, 2));  // expect: [yes]
  !answers(yes, next(1, 3));  // expect: []
  N = 5; !add(X + N, X);  // expect: 6
  +finished.

+!add(Sum, Part) <- Part = 1; .print(Sum).
+!bystander <- .wait(finished); .print(survived).  // expect: survived
