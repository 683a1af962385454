// Deep rule recursion runs, and endless recursion fails only its step.
// flags: --memory-limit 64MB
{ include("lib/probe.asl") }
depth(0, 0).
depth(N, D) :- N > 0 & depth(N - 1, Below) & D = Below + 1.
endless(N) :- endless(N + 1) & N > 0.
!main.

+!main <-
  ?depth(50000, Depth); .print(Depth);  // expect: 50000
  !error_of({ ?endless(0) }).  // expect: memory_limit
