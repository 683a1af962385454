// Violated, then unknown: no new pass starts until it is known again.
{ include("../lib/at.asl") }
belief temp(C: number) key none stale_after 2s.
desire cool when true maintain temp(C) & C < 25.
temp(30).
!main.
+!main <- .wait(1min); +temp(30).
+!cool <- !at("cooling").
// expect: cooling at 0
// expect: cooling at 1
// expect: cooling at 60
