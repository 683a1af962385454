belief temp(Room: atom, C: number) key Room stale_after 10s.
derive hot(R) when temp(R, C) & C > 30.
derive mild(R) when room(R) & not hot(R).
room(lab).
temp(lab, 35).
!main.
+!main <- .wait(1s); !show;             // expect: hot
          .wait(10s); !show;            // expect: unknown
          +temp(lab, 20); !show.        // expect: mild
+!show : hot(lab) <- .print(hot).
+!show : mild(lab) <- .print(mild).
+!show : not hot(lab) | not mild(lab) <- .print("WRONG: false").
+!show <- .print(unknown).
