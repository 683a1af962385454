belief stock(N: int) key none shared.
stock(10).
!main.
+!main <- +stock(3); .wait(1s); .create_agent(second, "second.asl").
