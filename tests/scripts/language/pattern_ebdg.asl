// Each plan gets one try.
{ begin ebdg(open) }
  +!open <- .print(push).
  +!open <- .print(pull); .fail.
  +!open <- .print(slide); +open.
  +!open <- .print(unreached).
{ end }
!main.

+!main <- !open; .print(in, .count(p__f(_, _))); -open; !open; .print(again).

// expect: push
// expect: pull
// expect: slide
// expect: in0
// expect: push
// expect: pull
// expect: slide
// expect: again
