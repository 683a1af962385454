// With no handler it just ends: nothing is reported, and it does not come back.
desire tidy when mess.
mess.
!main.
+!main <- .wait(1min); .print(.count(.status(tidy, _))).
+!tidy <- .print("trying"); .fail.
// expect: trying
// expect: 0
