// Every step but the loop's own is an action in Python, with two inputs and a result.
!loop(5000, 1).
+!loop(0, H) <- .report(H).
+!loop(I, H)
   <- mix(H, I, A); mix(A, I, B); mix(B, I, C); mix(C, I, D); mix(D, I, E);
      mix(E, I, F); mix(F, I, G); mix(G, I, L); mix(L, I, J); mix(J, I, K);
      !loop(I - 1, K).
