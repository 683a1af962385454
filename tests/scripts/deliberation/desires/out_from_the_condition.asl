desire find(out Where) achieve keys(Where).
keys(car).
!main.
+!main <- !find(Where); .print(Where).  // expect: car
+!find(_) <- .print("WRONG: it holds already").
