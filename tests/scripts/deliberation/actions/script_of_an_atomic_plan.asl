action slow.
+!script::slow <- .wait(2s).
!main. !other.
@[atomic] +!main <- slow; .print("main").
+!other <- .wait(1s); .print("other").
// expect: main
// expect: other
