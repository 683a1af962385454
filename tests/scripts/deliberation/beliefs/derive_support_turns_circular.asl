// Each condition goes on having the same solutions, but only because of the facts that it derives.
derive lit(X) when lamp(X) & (power(X) | lit(X)).
derive reached(X) when reaches(X).
reaches(X) :- power(X) | reached(Y) & wire(Y, X).
lamp(a). power(a). wire(a, b). wire(b, a).
!main.
+!main <- !show;             // expect: [a][a,b]
          -power(a); !show.  // expect: [][]
+!show <- .setof(X, lit(X), Lit); .setof(X, reached(X), Reached); .print(Lit, Reached).
