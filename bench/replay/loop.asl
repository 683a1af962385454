// One agent that only computes.
!start.
+!start : n(N) <- !loop(N, 1).

+!loop(0, _).
+!loop(I, H) <- Next = (H * 31 + I) mod 1000003; !loop(I - 1, Next).
