// A plan that fails, or ends short, makes way for the next applicable one.
desire enter achieve inside.
!main.
+!main <- !enter; .print("in").
+!enter <- .print("door"); .fail.
+!enter : ladder <- .print("WRONG: not applicable").
+!enter <- .print("bell").
+!enter <- .print("window"); +inside.
+!enter <- .print("WRONG: achieved already").
// expect: door
// expect: bell
// expect: window
// expect: in
