// While the plan waits for a refresh or for its branches, other intentions run.
belief temp(C: number) key none refresh !read.
+!read <- .wait(2s); +temp(20).
!main. !other.
@[atomic] +!main <- ?temp(_); .print("known"); for (true) parallel { .wait(2s) }; .print("joined").
+!other <- .wait(1s); .print("other"); .wait(2s); .print("other").
// expect: other
// expect: known
// expect: other
// expect: joined
