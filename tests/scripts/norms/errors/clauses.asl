norm a forbids x priority 3.
norm b when p violable.
norm c maintain p.
norm d forbids .send(_, _, _).
norm e forbids x[loud].
conduct polite.
// expect-error: 1:18: error: 'priority' is no clause of a prohibition
// expect-error: 2:15: error: 'violable' is no clause of an obligation
// expect-error: 3:8: error: 'maintain' is no clause of 'norm'
// expect-error: goals and internal actions cannot be forbidden
// expect-error: 5:16: error: a forbidden action has no annotations
// expect-error: the choices are social, selfish, stable
// expect-status: 2
