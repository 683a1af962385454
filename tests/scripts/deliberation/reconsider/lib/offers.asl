// Ten times over, a job of 10 s is interrupted after 1 s by one that is worth three times as much.
desire work(Job) when job(Job, Worth) utility Worth conflicts work(_).
thoughts(0).
!offer.
+!offer
    <- for (.range(N, 1, 10)) { +job(small(N), 10); .wait(1s); +job(large(N), 30); .wait(5min) }
       ?thoughts(Count); .print(Count, " thoughts").
+!work(_) <- .wait(10s).
+!think : thoughts(Count) <- -+thoughts(Count + 1); consult.
