// The order of the steps is the one that Jason gives.
!p(a). !p(b). !p(c).
+!p(N) <- .print(N,1); .send(self,tell,m(N)); .print(N,2); .print(N,3); .print(N,4); .print(N,5); .print(N,6).
+m(N) <- .print(got,N); if (N==c) { .wait(300); .stopMAS }.
