desire fetch.
!main. !other.
@[atomic] +!main <- !fetch; .print("main").
+!fetch <- .wait(2s).
+!other <- .wait(1s); .print("other").
// expect: other
// expect: main
