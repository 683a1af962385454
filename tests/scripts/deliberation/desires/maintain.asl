// Dormant while true, pursued each time it is false, and gone with its `when`.
{ include("../lib/at.asl") }
belief fuel(N: int) key none.
desire fuelled when driving maintain fuel(N) & N > 2.
fuel(5). driving.
!main.
+!main <- .wait(1s); !show;                      // expect: [dormant]
          +fuel(1); .wait(1s); !show;            // expect: [intended]
          .wait(2s); !show;                      // expect: filled at 3
                                                 // expect: [dormant]
          +fuel(0); .wait(3s);                   // expect: filled at 6
          +fuel(0); .wait(1s); -driving; !show.  // expect: []
+!show <- .findall(S, .status(fuelled, S), All); .print(All).
+!fuelled <- .wait(2s); +fuel(5); !at("filled").
