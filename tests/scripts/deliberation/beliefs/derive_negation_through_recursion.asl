derive wins(X) when move(X, Y) & not wins(Y).
// expect-error: wins
// expect-status: 2
