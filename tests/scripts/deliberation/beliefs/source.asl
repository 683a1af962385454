belief level(N: int) key none.
!main.
+!main <- +level(1)[source(gauge)]; ?level(_)[source(A)]; .print(A);     // expect: gauge
          +level(2); .findall(S, level(_)[source(S)], All); .print(All).  // expect: [self]
