// A reply replaces what the same call yielded before, and nothing else.
belief pod(Service: atom, Name: atom).
action list(Service: atom) yields pod(Service, _).
+!script::list(S) : real(S, Names) <- for (.member(N, Names)) { .yield(pod(S, N)) }.
real(api, [a, b]). real(db, [x]).
!main.
+!main <- list(api); list(db); !show;                             // expect: [a,b,x]
          -real(api, _); +real(api, [b, c]); list(api); !show;    // expect: [b,c,x]
          -real(api, _); +real(api, []); list(api); !show.        // expect: [x]
+!show <- .setof(N, pod(_, N), All); .print(All).
