// Keeps each service's p95 latency under 200 ms and, when it can, its cost within the budget.

belief latency(Service: atom, Ms: number) key Service stale_after 30s refresh measure(Service).
belief replicas(Service: atom, Count: int) key Service.

derive cost(S, Dollars) when replicas(S, N) & price(Each) & Dollars = N * Each.
derive steady(S, N) when replicas(S, N) for 1min.

action measure(Service: atom) yields latency(Service, _)
    via http(get, ops, "/latency/{Service}") timeout 5s.
action find_machines(Service: atom, Count: int) via http(put, ops, "/machines/{Service}") idempotent.
action scale(Service: atom, Count: int)
    requires Count >= 1 & Count <= 20
    ensures replicas(Service, Count)
    via http(put, ops, "/replicas/{Service}") timeout 10s idempotent.

desire fast(S) when budget(S, _) maintain latency(S, Ms) & Ms < 200 priority 10 conflicts cheap(S).
desire cheap(S) when budget(S, _) maintain cost(S, D) & budget(S, Most) & D <= Most priority 5.
desire capacity(S, Least) achieve replicas(S, N) & N >= Least.

price(100).
budget(api, 300).

// Only a count that has stood for a minute shows in the latency, so one spike is answered once.
// Aiming at 150 ms leaves room below the limit, so a small drift changes nothing.
needs(S, Count) :- steady(S, N) & latency(S, Ms) & Count = math.min(20, math.ceil(N * Ms / 150)).

+!fast(S) : needs(S, Count) & replicas(S, N) & Count > N
   <- .print(S, " is slow: going from ", N, " to ", Count, " replicas");
      !capacity(S, Count).

+!cheap(S) : needs(S, Count) & replicas(S, N) & Count < N
   <- .print(S, " has room to spare: going from ", N, " to ", Count, " replicas");
      scale(S, math.max(1, Count)).

+!capacity(S, Count) <- find_machines(S, Count); scale(S, Count).

+cost(S, D) : budget(S, Most) & D > Most & .status(cheap(S), inhibited) & .why(cheap(S), Why)
   <- .print(S, " costs $", D, " a month, but saving is ", Why).

-latency(S, Ms)[stale] <- .print("the last reading of ", S, ", ", Ms, " ms, is too old to act on").
