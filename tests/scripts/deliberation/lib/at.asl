// Prints the text with the whole seconds since the run began.
+!at(Text) <- .time(H, M, S); .print(Text, " at ", H * 3600 + M * 60 + S).
