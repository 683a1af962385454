!main.
+!main <- .wait(2s); .print(.count(leader(_))).
