// Not even when the plan changes the very belief that the condition reads.
belief level(N: int) key none.
desire full when true maintain level(N) & N > 1000000.
level(0).
!main.
+!main <- .wait(1min); ?level(N); N > 1 & N < 20; .print("few passes"); .stopMAS.
+!full : level(N) <- +level(N + 1).
// expect: few passes
