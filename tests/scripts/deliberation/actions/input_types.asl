action order(Count: int).
+!script::order(_) <- .print("WRONG: it was sent").
!main(1.5).
+!main(N) <- order(N).
-!main(_)[error(E), error_msg(Text)] : .substring("Count", Text) <- .print(E).  // expect: wrong_type
