// Prints every solution of a query, as one list.
+!answers(Term, Query) <- .findall(Term, Query, Answers); .print(Answers).

// Runs a step, and prints the id of the error that it raises.
+!error_of(Step) <- Step; .print(no_error).
-!error_of(_)[error(Id)] <- .print(Id).
