desire token(out T).
!main.
+!main <- for (.range(_, 1, 2)) parallel { !token(T); .print(T) }.
+!token(abc) <- .print("logging in"); .wait(1s).
// expect: logging in
// expect: abc
// expect: abc
