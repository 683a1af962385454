// Facts in a cycle do not hold each other up.
derive reached(X) when start(X).
derive reached(Y) when reached(X) & edge(X, Y).
start(a).
edge(a, b). edge(b, c). edge(c, b).
!main.
+!main <- !show;                   // expect: [a,b,c]
          +edge(a, c); -edge(a, b); !show;  // expect: [a,b,c]
          -edge(a, c); !show.      // expect: [a]
+!show <- .setof(X, reached(X), All); .print(All).
