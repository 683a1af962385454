+!pass <- !artifact::call(out, inc).
+!dispose <- .print("closing").
