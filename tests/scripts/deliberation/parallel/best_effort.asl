{ include("../lib/at.asl") }
!main.
+!main <- for (.member(J, [good, bad, late])) parallel(best_effort, within(5s)) { !job(J) };
          !at("goes on").
+!job(good) <- .wait(2s); .print("good").
+!job(bad) <- .wait(1s); .fail.
+!job(late) <- .wait(6s); .print("WRONG").
// expect: good
// expect: goes on at 5
