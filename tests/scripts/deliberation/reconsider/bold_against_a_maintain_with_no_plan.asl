// A violated `maintain` holds back lower priorities, but does not stop what is already running.
reconsider bold.
desire safe when go maintain not leak priority 1 conflicts work.
desire work when go.
go.
!news.
+!news <- .wait(500); +leak; .wait(1s); .stopMAS.
+!safe : false.
+!work <- .wait(700); +halfway; .wait(100); .print(done).
// expect: done
