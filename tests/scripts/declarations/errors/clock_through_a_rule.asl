desire rest when late.
late :- .time(Hour, _, _) & Hour > 22.
// expect-error: 1:18: error: .time cannot be used in a declaration's condition
// expect-error: a rule for late/0 calls it
// expect-status: 2
