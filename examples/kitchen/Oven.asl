// `free` is an observable property, and `bake` an operation.
+!init(Shelves) <- +free(Shelves).

+!bake(Dish, Time) : Time > 1h <- .refuse([Dish, " would burn"]).
+!bake(Dish, Time)
   <- .wait(free(Shelves) & Shelves > 0);
      -+free(Shelves - 1);
      .wait(Time);
      ?free(Now);
      -+free(Now + 1);
      .emit(ping(Dish)).
