// Each inclusion of a module has its own beliefs, and its own local namespaces.
{ include("lib/counter.asl", left) }
{ include("lib/counter.asl", right) }
!main.

+!main <-
  !left::add(2); !left::add(3); !right::add(7);
  !left::report;  // expect: 5 in 2
  !right::report;  // expect: 7 in 1
  if (not count(_) & not hidden::calls(_)) { .print(private) };  // expect: private
  .include("lib/counter.asl", Fresh); !Fresh::add(1); !Fresh::report;  // expect: 1 in 1
  .include("lib/counter.asl", named); !named::report;  // expect: 0 in 0
  .include("lib/counter.asl"); !report.  // expect: 0 in 0
