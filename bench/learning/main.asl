// Meets n situations. It works out a new one, and adds a plan that holds the answer. Only the
// latest 200 such plans are kept, so plans come and go all the time.
learnt(0).
!start.

+!start : n(N) <- !live(N, 1).

+!live(0, H) : learnt(K) <- .print("hash ", H, " learnt ", K); .stopMAS.
+!live(I, H) <- !respond((H + I) mod 500, H, Reply); !live(I - 1, (H * 31 + Reply) mod 1000003).

+!respond(Case, Input, Reply) : learnt(K)
   <- Gain = 2 + (Case * Case) mod 89;
      .concat("@skill", K, " +!respond(", Case, ", In, Out) : In >= 0 <- Out = (In * ", Gain, ") mod 997.", Plan);
      .add_plan(Plan, self, begin);
      -+learnt(K + 1);
      !forget(K - 200);
      !respond(Case, Input, Reply).

+!forget(K) : K < 0.
+!forget(K) <- .concat("skill", K, Text); .term2string(Label, Text); .remove_plan(Label).
