% bench/join: adds 100,000 facts, then answers N queries that join three relations.
:- ensure_loaded(timed).
:- use_module(library(lists), [sum_list/2]).
:- dynamic customer/2, product/2, order/3.

benchmark([N], "hash ~d"-[H]) :-
    forall(between(0, 15999, C), (R is C * 7 mod 50, assertz(customer(C, R)))),
    forall(between(0, 3999, P), (Price is P * 37 mod 1000, assertz(product(P, Price)))),
    forall(between(0, 79999, O), add_order(O)),
    query(N, 1, H).

add_order(O) :-
    C is O * 7919 mod 16000,
    P is (O * 613 + O // 16000 * 271) mod 4000,
    assertz(order(O, C, P)).

query(0, H, H) :- !.
query(I, H, Out) :-
    C is (H + I) mod 16000,
    dear(C, V),
    Next is (H * 31 + V) mod 1000003,
    J is I - 1,
    query(J, Next, Out).

dear(C, V) :-
    customer(C, Region), order(_, C, P), product(P, Price), Price > 800, !,
    findall(X, (order(_, C, Q), product(Q, X), X > 800), Xs),
    sum_list(Xs, Sum),
    V is Region + Sum.
dear(C, Region) :- customer(C, Region).
