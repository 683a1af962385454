% bench/loop: folds N numbers into a hash.
:- ensure_loaded(timed).

benchmark([N], "hash ~d"-[H]) :- loop(N, 1, H).

loop(0, H, H) :- !.
loop(I, H, Out) :- Next is (H * 31 + I) mod 1000003, J is I - 1, loop(J, Next, Out).
