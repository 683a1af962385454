// Events of initial beliefs come in reverse, and before the goals.
b(1). b(2). !g(1). b(3). !g(2).

+b(N) <- .print(b, N).
+!g(N) <- .print(g, N).

// expect: b3
// expect: b2
// expect: b1
// expect: g1
// expect: g2
