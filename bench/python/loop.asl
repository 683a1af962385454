// A tail-recursive goal that folds numbers into a hash.
!loop(30000, 1).
+!loop(0, H) <- .report(H).
+!loop(I, H) <- Next = (H * 31 + I) mod 1000003; !loop(I - 1, Next).
