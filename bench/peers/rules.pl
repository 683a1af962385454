% bench/rules: all solutions of N queens, searched again in each round.
:- ensure_loaded(timed).
:- use_module(library(lists), [numlist/3, sum_list/2]).

benchmark([N, Rounds], "solutions ~d hash ~d"-[Count, Sum]) :-
    numlist(1, N, Rows),
    findall(H, (between(1, Rounds, R), place(Rows, [], Qs), hash(Qs, R, H)), Hs),
    length(Hs, Count),
    sum_list(Hs, Sum).

pick(X, [X | T], T).
pick(X, [H | T], [H | R]) :- pick(X, T, R).

% The list comes first, where it is indexed.
safe([], _, _).
safe([P | Ps], Q, D) :- Q =\= P + D, Q =\= P - D, E is D + 1, safe(Ps, Q, E).

place([], Qs, Qs).
place(Free, Placed, Qs) :- pick(Q, Free, Rest), safe(Placed, Q, 1), place(Rest, [Q | Placed], Qs).

hash([], H, H).
hash([Q | Qs], H, Out) :- Next is (H * 31 + Q) mod 1000003, hash(Qs, Next, Out).
