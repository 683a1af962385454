desire explore when bored priority math.random(10).
// expect-error: math.random cannot be used in a declaration's condition
// expect-status: 2
