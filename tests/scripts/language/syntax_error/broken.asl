+!main <- .print(one.
