belief temp(Room: atom, C: number) key Room stale_after 10s.
derive hot(R) when temp(R, C) & C > 30.
temp(lab, 35).
!main.
+!main <- .why(temp(lab, _), A); .print(A);  // expect: an initial belief
          .why(hot(lab), B); .substring("temp(lab,35)", B);
          .wait(11s);
          .why(temp(lab, _), C); .print(C);  // expect: stale: not renewed within 10000 ms
          if (not .why(temp(hall, _), _)) { .print("no such fact") }.  // expect: no such fact
