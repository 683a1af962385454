derive free(R) when room(R) & not busy(R).
busy(R) :- meeting(R, _).
room(a). room(b).
!main.
+!main <- +meeting(a, noon); !show;  // expect: [b]
          -meeting(a, noon); !show.  // expect: [a,b]
+!show <- .setof(R, free(R), All); .print(All).
