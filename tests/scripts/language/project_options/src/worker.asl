n(1). n(2).
!note(c).

+!note(X) <- +>noted(X).
+!numbers <- .findall(N, n(N), Ns); .findall(X, noted(X), Xs); .print(Ns, Xs).

+!focus <- +changed; .print(caller).
+changed <- .wait(20); .print(plan).

+!depth(0) <- .print(.count(.intend(depth(_)))).
+!depth(N) <- !depth(N - 1).

+!learn <- .drop_all_events; ++early; .wait(20); .add_plan({ +early <- .print(caught_up) }).

+!race <- !!say(a); !!say(b); .print(c1); .print(c2); .print(c3).
+!say(X) <- .print(X, 1); .print(X, 2); .print(X, 3).
