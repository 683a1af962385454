// An earlier plan that has become applicable is still untried.
desire enter achieve inside.
!enter.
+!enter : key <- .print("unlocking"); +inside.
+!enter <- .print("searching"); +key.
// expect: searching
// expect: unlocking
