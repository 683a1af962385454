// A lift that sweeps up and down, and takes on whoever waits to go its way.
at(0). heading(1). carried(0). moves(0).
!start.

wanted(F) :- waiting(_, F, _) | riding(_, F).
ahead :- at(Here) & heading(D) & wanted(F) & (F - Here) * D > 0.

+!start
   <- for (.range(Hour, 1, 1500)) {
        for (.range(K, 1, 8)) {
          N = Hour * 8 + K; From = (N * N + Hour) mod 16;
          +waiting(N, From, (From + 1 + (N * 7) mod 15) mod 16);
        }
        !serve;
      }
      ?carried(C); ?moves(M); .print("carried ", C, " in ", M, " moves"); .stopMAS.

+!serve : at(F) & riding(P, F) & carried(C) <- -riding(P, F); -+carried(C + 1); !serve.
+!serve : at(F) & waiting(P, F, To) <- -waiting(P, F, To); +riding(P, To); !serve.
+!serve : ahead & at(F) & heading(D) & moves(M) <- -+at(F + D); -+moves(M + 1); !serve.
+!serve : wanted(_) & heading(D) <- -+heading(-D); !serve.
+!serve.
