+count(10)[|Notes] <- .print(Notes); ?focusing(Id, Name, Class, Wid, Short, Path); .print([Id, Name, Class, Wid, Short, Path]).
+count(N) <- .print("+", N).
-count(N) <- .print("-", N).
+tick[percept_type(obs_ev), artifact_name(Name)] : not tick <- .print("tick of ", Name).
