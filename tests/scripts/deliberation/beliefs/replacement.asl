// A replacement is one change: no watcher sees the key empty, and plans see `-old`, then `+new`.
belief level(N: int) key none.
derive empty when not level(_).
!main.
+!main <- .wait(1s); +level(1); .wait(1s); +armed; +level(2).
+empty : armed <- .print("WRONG: the key was empty").
+level(N) <- .print("+", N).
-level(N) : level(Now) <- .print("-", N, ", now ", Now).
// expect: +1
// expect: -1, now 2
// expect: +2
