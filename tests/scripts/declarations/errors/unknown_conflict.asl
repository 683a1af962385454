desire fast(S) conflicts cheap.
desire cheap(S).
// expect-error: no desire cheap/0 is declared
// expect-error: did you mean cheap/1?
// expect-status: 2
