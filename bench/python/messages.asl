// Two agents with this program, main1 and main2, pass a counter back and forth.
!start.
+!start : .my_name(main1) <- .send(main2, achieve, pass(20000, main1, main2)).
+!start.
+!pass(0, _, _) <- .report(0).
+!pass(Left, From, To) <- .send(From, achieve, pass(Left - 1, To, From)).
