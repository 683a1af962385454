{ include("../lib/at.asl") }
desire page(H) when down(H) for 10s.
!main.
+!main <- +down(a); +down(b); .wait(5s); -down(a); +down(c).
+!page(H) <- !at(H).
// expect: b at 10
// expect: c at 15
