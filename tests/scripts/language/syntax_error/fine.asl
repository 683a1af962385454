!main.

+!main <- .print(unreached).
