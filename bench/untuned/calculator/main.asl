// Differentiates, simplifies and evaluates expressions.
d(x, 1).
d(N, 0) :- .number(N).
d(add(A, B), add(DA, DB)) :- d(A, DA) & d(B, DB).
d(mul(A, B), add(mul(DA, B), mul(A, DB))) :- d(A, DA) & d(B, DB).
!start.

+!start
   <- +sum(0);
      for (.range(I, 1, 600)) {
        !build(I, 4, E); ?d(E, D); !simplify(D, S); !value(S, I mod 5, V);
        ?sum(Sum); -+sum((Sum + V) mod 1000003);
      }
      ?sum(Total); .print("sum ", Total); .stopMAS.

+!build(Seed, 0, x) : Seed mod 3 > 0.
+!build(Seed, 0, Seed mod 4).
+!build(Seed, Depth, E)
   <- !build((Seed * 5 + 1) mod 97, Depth - 1, A); !build((Seed * 3 + 2) mod 89, Depth - 1, B);
      if (Seed mod 2 == 0) { E = add(A, B); } else { E = mul(A, B); }.

+!simplify(add(A, B), S) <- !simplify(A, X); !simplify(B, Y); !plus(X, Y, S).
+!simplify(mul(A, B), S) <- !simplify(A, X); !simplify(B, Y); !times(X, Y, S).
+!simplify(E, E).
+!plus(0, Y, Y).
+!plus(X, 0, X).
+!plus(X, Y, add(X, Y)).
+!times(X, Y, 0) : X == 0 | Y == 0.
+!times(1, Y, Y).
+!times(X, 1, X).
+!times(X, Y, mul(X, Y)).

+!value(x, X, X).
+!value(add(A, B), X, V) <- !value(A, X, P); !value(B, X, Q); V = (P + Q) mod 10007.
+!value(mul(A, B), X, V) <- !value(A, X, P); !value(B, X, Q); V = (P * Q) mod 10007.
+!value(N, _, N).
