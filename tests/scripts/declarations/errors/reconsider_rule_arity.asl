reconsider mine.
mine(X) :- X > 1.
// expect-error: there is no rule mine/3
// expect-status: 2
