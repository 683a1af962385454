// The edit distance between pairs of sequences, a row at a time.
!start.

+!start
   <- +sum(0);
      for (.range(P, 1, 120)) {
        .findall((I * P + I div 3) mod 4, .range(I, 1, 30), A);
        .findall((J * J + P) mod 4, .range(J, 1, 30), B);
        .findall(K, .range(K, 0, 30), First);
        !rows(A, B, First, Last); .nth(30, Last, D); ?sum(S); -+sum(S + D);
      }
      ?sum(Sum); .print("sum ", Sum); .stopMAS.

+!rows([], _, Row, Row).
+!rows([X | Xs], B, [H | T], Last)
   <- Left = H + 1; !cells(X, B, [H | T], Left, Rest); !rows(Xs, B, [Left | Rest], Last).

+!cells(_, [], _, _, []).
+!cells(X, [Y | Ys], [Diagonal, Up | More], Left, Row)
   <- if (X == Y) { Cost = Diagonal; } else { Cost = 1 + math.min([Diagonal, Up, Left]); }
      !cells(X, Ys, [Up | More], Cost, Rest); Row = [Cost | Rest].
