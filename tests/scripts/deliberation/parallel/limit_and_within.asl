// Branches that have not started by then never do.
{ include("../lib/at.asl") }
!main.
+!main <- for (.range(N, 1, 9)) parallel(limit(1), within(3s), best_effort) { !at(N); .wait(2s) };
          !at("joined").
// expect: 1 at 0
// expect: 2 at 2
// expect: joined at 3
