belief level(N: int) key none shared.
!main.
+!main <- for (.range(N, 1, 3)) { .wait(1s); +level(N) }.
