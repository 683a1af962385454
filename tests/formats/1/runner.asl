{ namespace(own, local) }
laps(3).
!start.
@[atomic] +!start <- .df_register(running); .wait(2h).
+?default::time(T) : laps(T).
