belief rate(Pair: atom, Value: number) key Pair stale_after 1min refresh !fetch(Pair) shared.
!main.
+!main <- ?rate(eur, V); .wait(1s); .print(V).
+!fetch(Pair) <- .print("fetching"); .wait(1s); +rate(Pair, 2).
