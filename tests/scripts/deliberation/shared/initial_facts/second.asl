belief stock(N: int) key none shared.
stock(10).
!main.
+!main <- .wait(1s); ?stock(N); .print(N).
