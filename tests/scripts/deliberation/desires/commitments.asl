desire single when wanted commitment single_minded.
desire open when wanted commitment open_minded.
wanted.
!main.
+!main <- .wait(1s); -wanted.
+!single <- .wait(2s); .print("single").  // expect: single
+!open <- .wait(2s); .print("WRONG: open").
