// Jobs of four steps, each of which takes a second. Only one can be done at a time.
belief job(Name: atom, Worth: number) key Name.
action step(Name: atom, Number: int).
desire work(Name) when job(Name, Worth) utility Worth conflicts work(_).

+!work(Name) <- step(Name, 1); step(Name, 2); step(Name, 3); step(Name, 4).
+!script::step(Name, Number) <- .print(Name, Number); .wait(1s).
