+!open <- .df_register(bread).
+!close <- .df_deregister(bread).
