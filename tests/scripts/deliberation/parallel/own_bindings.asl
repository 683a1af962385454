!main.
+!main <- Base = 10;
          for (.member(N, [1, 2])) parallel { Sum = Base + N; .wait(N); .print(Sum) };
          if (not .ground(Sum)) { .print("unbound") }.
// expect: 11
// expect: 12
// expect: unbound
