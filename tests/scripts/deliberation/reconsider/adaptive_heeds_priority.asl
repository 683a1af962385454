// No price is too high for a higher priority.
reconsider adaptive by !think.
action consult cost 1000 via model.
desire chore(N) when chore(N) utility 100 conflicts alarm(_).
desire alarm(N) when alarm(N) priority 1.
!offer.
+!offer <- for (.range(N, 1, 3)) { +chore(N); .wait(1s); +alarm(N); .wait(1min) }.
+!chore(_) <- .wait(10s); .print(chore).
+!alarm(_) <- .print(alarm).
+!think <- consult; .wait(20s).
// expect: alarm
// expect: chore
// expect: alarm
// expect: chore
// expect: alarm
// expect: chore
