// The same fact again restarts its time, and raises `+` only if it was stale.
{ include("../lib/at.asl") }
belief alive(Who: atom) stale_after 10s.
!main.
+!main <- +alive(db); .wait(8s); +alive(db); .wait(12s); +alive(db).
+alive(_) <- !at("added").
-alive(_)[stale] <- !at("stale").
// expect: added at 0
// expect: stale at 18
// expect: added at 20
// expect: stale at 30
