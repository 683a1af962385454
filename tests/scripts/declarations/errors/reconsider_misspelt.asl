reconsider adaptve.
// expect-error: did you mean 'adaptive'?
// expect-status: 2
