// Does little but wait for actions, each of which is an input to record.
!start.
+!start : n(N) <- for (.range(I, 1, N)) { work(I) }.
