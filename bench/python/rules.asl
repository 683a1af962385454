// Counts the paths through a graph, by recursive rules with backtracking.
edge(0, 1). edge(1, 2). edge(2, 3). edge(3, 0). edge(0, 2). edge(1, 3). edge(2, 0). edge(3, 1).
path(From, From, 0) :- true.
path(From, To, Steps) :- Steps > 0 & edge(From, Next) & path(Next, To, Steps - 1).

!start.
+!start <- .count(path(0, 1, 13), N); .report(N).
