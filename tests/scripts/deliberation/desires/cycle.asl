desire hen.
desire egg.
!main.
+!main <- !hen.
+!hen <- !egg.
+!egg <- !hen.
-!main[error(E), error_msg(Text)] : .substring("hen", Text) & .substring("egg", Text) <- .print(E).
// expect: cycle
// expect-error: hen needs egg needs hen
