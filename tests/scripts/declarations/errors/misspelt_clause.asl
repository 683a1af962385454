belief temp(Room: atom, Degrees: number) key Room stale_afer 10s.
// expect-error: 1:51: error: 'stale_afer' is no clause of 'belief'
// expect-error: did you mean 'stale_after'?
// expect-status: 2
