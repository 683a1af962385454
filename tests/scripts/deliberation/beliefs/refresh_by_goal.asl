// `if` starts the refresh and does not wait. An unbound key starts none.
{ include("../lib/at.asl") }
belief temp(Room: atom, C: number) key Room stale_after 10s refresh !read(Room).
+!read(R) <- .wait(1s); +temp(R, 20); !at(R).
!main.
+!main <- if (temp(_, _)) { .print("WRONG") };
          .wait(5s);
          if (temp(lab, _)) { .print("WRONG") } else { !at("not true") };  // expect: not true at 5
          .wait(1min);                                                     // expect: lab at 6
          ?temp(lab, _).                                                   // expect: lab at 66
