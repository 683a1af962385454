// A maintenance goal is believed at first, and restored whenever it is lost.
{ begin mg(charged) }
  +!charged <- .print(charge); +charged.
{ end }
{ begin mg(warm, dg(warm)) }
  +!warm <- .print(heat); +warm.
{ end }
!main.

+!main <- ?charged; -charged; ?charged; --warm; .wait(100); ?warm; -charged; .print(end).

// expect: charge
// expect: heat
// expect: charge
// expect: end
