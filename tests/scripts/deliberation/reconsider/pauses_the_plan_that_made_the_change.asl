// It takes no further step until the thinking is over.
reconsider cautious by !think.
desire main when go priority 1.
desire other when idea conflicts main.
go.
+!main <- +idea; .print(goes_on).
+!other <- .print(other).
+!think <- .wait(1s); .print(thought).
// expect: thought
// expect: goes_on
// expect: other
