// An action whose failure the beliefs explain is used again. Otherwise it is not, and its error
// is the goal's.
action enter requires not locked ensures inside.
action unlock requires locked ensures not locked.
action ring ensures rung.
desire get_in achieve inside plan_with search.
desire call achieve rung plan_with search.

!main.
+!main <- !get_in; !call.
+!script::enter : not tried <- +tried; +locked; .print("locked"); .fail.
+!script::enter <- .print("in").
+!script::unlock <- .print("unlock").
+!script::ring <- .print("ring"); .fail(error(broken)).
-!call[error(broken)] <- .print("broken").
// expect: locked
// expect: unlock
// expect: in
// expect: ring
// expect: broken
