action a(X: atom) chance 0.6: fail chance 0.5: p(X).
action b chance Risk: p(Y).
action c chance -0.1: fail(3).
// expect-status: 2
// expect-error: chances.asl:1:43: error: the chances add up to more than 1
// expect-error: Risk has no value in 'chance'
// expect-error: Y has no value in 'chance'
// expect-error: a chance cannot be negative
// expect-error: the kind of a failure is an atom
