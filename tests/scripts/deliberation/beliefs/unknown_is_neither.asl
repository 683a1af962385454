// Unknown passes through `not` and rules, and concerns only the stale key.
belief temp(Room: atom, C: number) key Room stale_after 10s.
temp(lab, 20).
hot(R) :- temp(R, C) & C > 30.
mild(R) :- not hot(R).
!main.
+!main <- !show(lab);                 // expect: lab: mild
          .wait(11s); !show(lab);     // expect: lab: unknown
          !show(hall);                // expect: hall: mild
          if (not temp(lab, 99)) { .print("WRONG: another value of a stale key is false") };
          if (temp(lab, _) | true) { .print("unknown or true") };            // expect: unknown or true
          if (not (false & temp(lab, _))) { .print("false and unknown") };   // expect: false and unknown
          +temp(lab, 35); !show(lab). // expect: lab: hot
+!show(R) : hot(R) <- .print(R, ": hot").
+!show(R) : mild(R) <- .print(R, ": mild").
+!show(R) <- .print(R, ": unknown").
