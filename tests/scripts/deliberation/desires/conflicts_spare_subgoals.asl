desire move(X) conflicts move(_).
!move(tower).
+!move(tower) <- !move(top); .print("tower").
+!move(top) <- .print("top").
// expect: top
// expect: tower
