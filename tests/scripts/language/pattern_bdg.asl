// A failed attempt is made again. Jason sees the goal still intended, and gives up.
tries(0).
{ begin bdg(open) }
  +!open : tries(N) <- -+tries(N + 1); .print(try, N); if (N == 2) { +open }.
{ end }
!main.

+!main <- !open; ?open; .print(in).

// expect: try0
// expect: try1
// expect: try2
// expect: in
