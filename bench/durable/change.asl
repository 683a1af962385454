// Replaces one of its many beliefs, and has that committed by acting.
!start.
+!start : size(Size) & changes(Changes)
   <- for (.range(K, 1, Size)) { +stock(K, 0) };
      !change(1, Size, 1);
      .nano_time(Start);
      !change(Changes, Size, 1);
      .nano_time(End);
      .print((End - Start) / Changes).

+!change(0, _, _).
+!change(N, Size, K)
   <- -stock(K, V); +stock(K, V + 1); step(N);
      !change(N - 1, Size, (K + 7919) mod Size + 1).
