// Collects many beliefs, and then keeps changing them.
!start.
+!start : size(Size) & n(N)
   <- for (.range(I, 1, Size)) { +item(I, 0) };
      for (.range(I, 1, N)) { K = 1 + I * 7919 mod Size; -item(K, V); +item(K, V + 1) }.
