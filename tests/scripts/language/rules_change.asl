// The rule that fits a list is found anew as facts and rules come and go.
len([], 0).
len([_ | T], N) :- len(T, M) & N = M + 1.
!main.

+!main <-
  !show;  // expect: [2]
  +len([b], 10); !show;  // expect: [11,2]
  -len([b], 10); !show;  // expect: [2]
  .assertz({ len(_, -5) :- true }); !show.  // expect: [2,-3,-4,-5]

+!show <- .findall(N, len([a, b], N), All); .print(All).
