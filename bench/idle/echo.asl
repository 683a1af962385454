same(X, X).
