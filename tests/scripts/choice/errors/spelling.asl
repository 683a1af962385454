desire a choose_by lookahead.
action b chance 0.1 fail.
// expect-status: 2
// expect-error: did you mean 'look_ahead'?
// expect-error: write 'chance 0.1: fail'
