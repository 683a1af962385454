// A goal condition ends its goal as soon as it holds, and not before.
!main.

+!main <-
  !!later(ready); !waits; .print(one);
  !cut_short; .print(two);
  !!later(ping(1)); !listens(a); .print(three);
  ++ping(2); .wait(100);
  !already; .print(four);
  !early; .print(five).

+!later(Belief) <- .wait(100); ++Belief.
+!waits <: ready <- .print(body_ends).
+!cut_short <: enough <- .print(first); +enough; .print(unreached).
+!listens(Who) <: false <- .print(listening).
{
  +ping(N) <- .print(Who, " heard ", N); .done.
}
+ping(N) <- .print(top_level, N).
+!already <: ready <- .print(unreached).
+!early <- .print(early); .done; .print(unreached).

// expect: body_ends
// expect: one
// expect: first
// expect: two
// expect: listening
// expect: top_level1
// expect: a heard 1
// expect: three
// expect: top_level2
// expect: four
// expect: early
// expect: five
