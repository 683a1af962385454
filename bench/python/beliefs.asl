// Each turn adds, reads, replaces and removes a belief, in a window of 20.
total(0).
!turn(1).
+!turn(I) : I > 5000 & total(T) <- .report(T).
+!turn(I) : total(T)
   <- +item(I, (I * 17) mod 1009);
      ?item(I, V);
      -+total(T + V);
      -item(I - 20, _);
      !turn(I + 1).
