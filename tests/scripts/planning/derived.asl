// `derive`, with recursion and negation, and a count, all follow the supposed facts.
action close(A: atom, B: atom) requires switch(A, B) & not closed(A, _) & .count(closed(_, _)) < 2 ensures closed(A, B).
action open(A: atom, B: atom) requires closed(A, B) ensures not closed(A, _).
derive live(X) when source(X) | live(Y) & closed(Y, X).
derive safe when not live(frame).
desire lit achieve live(lamp) & safe plan_with search.

source(mains). closed(mains, frame).
switch(mains, fuse). switch(fuse, lamp). switch(frame, lamp). switch(lamp, fuse).

!lit.
+!script::close(A, B) <- .print(close(A, B)).
+!script::open(A, B) <- .print(open(A, B)).
// expect: close(fuse,lamp)
// expect: open(mains,frame)
// expect: close(mains,fuse)
