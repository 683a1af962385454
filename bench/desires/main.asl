// A plant of 200 machines meets n shifts in load. Derived beliefs raise desires, some of which
// conflict, and the driver goes on once the machine is back in order. Not for Jason.
belief heat(Machine: int, Degrees: number) key Machine.
belief oil(Machine: int, Level: number) key Machine.
belief work(Total: number) key none.

derive hot(M) when heat(M, D) & D > 80.

desire cool(M) when hot(M) achieve not hot(M) priority 10 conflicts refill(M).
desire oiled(M) when machine(M) maintain oil(M, L) & L >= 20.
desire refill(M) achieve oil(M, L) & L >= 90.

work(0).
!start.

+!start : n(N)
   <- for (.range(M, 0, 199)) { +heat(M, 20); +oil(M, 100); +machine(M); }
      !shift(N, 1).

+!shift(0, H) : work(W) <- .print("hash ", H, " work ", W); .stopMAS.
+!shift(I, H)
   <- M = (H + I) mod 200;
      !strain(M, H mod 50, I mod 40);
      .wait(heat(M, D) & D <= 80 & oil(M, L) & L >= 20);
      !shift(I - 1, (H * 31 + D + L) mod 1000003).

@strain[atomic]
+!strain(M, Heat, Wear) : heat(M, D) & oil(M, L) <- +heat(M, D + Heat); +oil(M, L - Wear).

// The fan is tried first, and the water when that was not enough.
@fan[atomic]   +!cool(M) : heat(M, D) & work(W) <- +work(W + 1); +heat(M, D - 15).
@water[atomic] +!cool(M) : work(W) <- +work(W + 3); +heat(M, 30).

+!oiled(M) <- !refill(M).
@pump[atomic] +!refill(M) : work(W) <- +work(W + 2); +oil(M, 100).
