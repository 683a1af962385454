// It is resting when it is given notice.
!flood.
+!flood <- for (.range(_, 1, 300000)) { .send(receiver, achieve, job); }.
+jag_shutting_down(_) <- .print(bye).
