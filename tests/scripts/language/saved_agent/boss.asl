// What `.save_agent` writes is a source that behaves as the original.
likes(tea)[source(ann)]. text("say \"hi\""). ns::count(1).
~shy(X) :- likes(X) & not text(X).
!main.

+!main <- .save_agent("saved.asl", [show]); .create_agent(heir, "saved.asl").

+!show : text(T) & ~shy(X) & likes(X)[source(S)] <-
  .print(T, " ", X, " ", S);
  for (ns::count(N)) { if (N < 0) { .fail } elif (N > 0) { .print(left) |&| .print(right) } };
  .print(-1 - -2);
  !outer(1);
  !conditional.

@kept[atomic] +!outer(N) <- !inner.
{
  +!inner <- .print(N).
}
+!conditional <: done <- +done; .print(unreached).
