desire a choose_by look_ahead(0.5).
desire b given rain.
desire c choose_by experience given p(X), q(X).
// expect-status: 2
// expect-error: choose_by.asl:1:31: error: 'look_ahead' takes a number of roll-outs
// expect-error: 'given' goes with 'choose_by experience'
// expect-error: X is in two of the conditions of 'given'
