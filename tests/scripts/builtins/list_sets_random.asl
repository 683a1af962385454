// On random lists of numbers of every length, sorting and the set operations agree with queries.
rising([]).
rising([_]).
rising([A, B | Rest]) :- A <= B & rising([B | Rest]).

!main.

+!main
   <- .set_random_seed(1);
      for (.range(Size, 0, 140) & .member(Kind, [halves, wholes])) {
          !numbers(Kind, Size, A);
          !numbers(Kind, Size div 3, B);
          .sort(A, Sorted);
          ?rising(Sorted);
          not (.member(X, A) & .count(.member(X, A)) \== .count(.member(X, Sorted)));
          .length(Sorted, Size);
          !same(Union, .union(A, B, Union), X, .member(X, A) | .member(X, B));
          !same(Common, .intersection(A, B, Common), X, .member(X, A) & .member(X, B));
          !same(Rest, .difference(A, B, Rest), X, .member(X, A) & not .member(X, B));
      }
      .print(agreed).  // expect: agreed

+!numbers(halves, Size, List) <- .findall(X, .range(_, 1, Size) & X = math.floor(math.random(80)) / 2 - Size mod 3, List).
+!numbers(wholes, Size, List) <- .findall(X, .range(_, 1, Size) & X = math.floor(math.random(258)), List).

+!same(Result, Operation, X, Query) : Operation <- .setof(X, Query, Expected); Result == Expected.
