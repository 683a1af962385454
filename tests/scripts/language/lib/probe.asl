// Prints the values that Template takes over the solutions of Query.
+!answers(Template, Query) <- .findall(Template, Query, All); .print(All).

// Runs a body, and prints the error that it ends in.
+!error_of(Body) <- Body; .print(no_error).
-!error_of(_)[error(Kind)] <- .print(Kind).
