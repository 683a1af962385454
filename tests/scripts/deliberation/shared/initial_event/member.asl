belief stock(N: int) key none shared.
stock(10).
+stock(N) <- .print(N).

!main.
+!main : .my_name(member1) <- .wait(1s); .create_agent(late, "member.asl").
+!main.
