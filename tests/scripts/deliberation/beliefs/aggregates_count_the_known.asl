belief up(Host: atom) stale_after 10s.
up(a).
!main.
+!main <- .wait(6s); +up(b); .wait(6s); .findall(H, up(H), Up); .count(up(_), N); .print(Up, N).
// expect: [b]1
