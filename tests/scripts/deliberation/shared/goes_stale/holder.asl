belief lease(Who: atom) stale_after 5s shared.
lease(ann).
-lease(Who)[stale] <- .time(_, _, S); .print(Who, " at ", S).
