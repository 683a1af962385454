% bench/fib: doubly recursive calls.
:- ensure_loaded(timed).

benchmark([N], "fib(~d) = ~d"-[N, F]) :- fib(N, F).

fib(N, F) :- N < 2, !, F = N.
fib(N, F) :- N1 is N - 1, N2 is N - 2, fib(N1, A), fib(N2, B), F is A + B.
