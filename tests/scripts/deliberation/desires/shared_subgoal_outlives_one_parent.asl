{ include("../lib/at.asl") }
desire parent(P) when wanted(P) commitment open_minded.
desire child.
wanted(a). wanted(b).
!main.
+!main <- .wait(1s); -wanted(a).
+!parent(P) <- !child; !at(P).
+!child <- .print("child"); .wait(3s).
// expect: child
// expect: b at 3
