// Thinks: recursive rules and goals, over numbers, lists and trees.
append([], L, L).
append([H | T], L, [H | R]) :- append(T, L, R).
total([], 0).
total([H | T], S) :- total(T, R) & S = R + H.
among(X, [X | _]).
among(X, [_ | T]) :- among(X, T).
insert(X, leaf, node(leaf, X, leaf)).
insert(X, node(L, Y, R), node(L2, Y, R)) :- X < Y & insert(X, L, L2).
insert(X, node(L, Y, R), node(L, Y, R2)) :- X >= Y & insert(X, R, R2).
road(a, b). road(b, c). road(b, d). road(c, e). road(d, e). road(e, f). road(a, d).
linked(X, Y) :- road(X, Y) | road(Y, X).
route(X, X, Seen, Seen).
route(X, Z, Seen, Way) :- X \== Z & linked(X, Y) & not among(Y, Seen) & route(Y, Z, [Y | Seen], Way).

+!work[source(Boss)]
   <- for (.range(I, 1, 1500)) { !study(I); }
      !choose(18, 9, Ways); .print(Ways);
      .send(Boss, tell, done(scholar)).

+!study(I)
   <- .findall(X * I mod 37, .range(X, 1, 12), Xs);
      .count(append(_, _, Xs), Splits);
      ?append(Xs, [Splits], Ys); ?total(Ys, Sum);
      !plant(Ys, leaf, _);
      !double(Ys, Zs); Zs = [First | _];
      .findall(Way, route(a, f, [a], Way), _);
      !hail(Sum + First + 1, 0, _).

+!plant([], Tree, Tree).
+!plant([X | Xs], Tree, Grown) : insert(X, Tree, Next) <- !plant(Xs, Next, Grown).
+!double([], []).
+!double([X | Xs], [2 * X | Ys]) <- !double(Xs, Ys).
+!hail(1, Steps, Steps).
+!hail(N, Steps, All) : N mod 2 == 0 <- !hail(N div 2, Steps + 1, All).
+!hail(N, Steps, All) <- Next = 3 * N + 1; !hail(Next, Steps + 1, All).
+!choose(N, K, 1) : K == 0 | K == N.
+!choose(N, K, Ways) <- !choose(N - 1, K - 1, A); !choose(N - 1, K, B); Ways = A + B.
