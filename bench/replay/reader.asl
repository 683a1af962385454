// Collects many beliefs, and then keeps looking them up.
total(0).
!start.
+!start : size(Size) & n(N)
   <- for (.range(I, 1, Size)) { +item(I, I mod 7) };
      for (.range(I, 1, N)) { ?item(1 + I * 7919 mod Size, V); ?total(T); -+total(T + V) }.
