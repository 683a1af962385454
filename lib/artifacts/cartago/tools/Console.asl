// Writes to standard output.
@[variadic] +!print(Items) <- .tenet.write(Items, false).
@[variadic] +!println(Items) <- .tenet.write(Items, true).

@[variadic]
+!printWithAgName(Items)[source(Agent)] <- .tenet.write(["[", Agent, "] "|Items], false).
@[variadic]
+!printlnWithAgName(Items)[source(Agent)] <- .tenet.write(["[", Agent, "] "|Items], true).
