+!try(Action) <- Action; .print(Action, ": done").
-!try(Action)[error_msg(Why)] <- .print(Action, ": ", Why).
