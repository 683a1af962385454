% Calls benchmark/2 with the numbers on the command line, and prints its result and its time.
:- initialization(main, main).

main(Words) :-
    maplist(atom_number, Words, Sizes),
    get_time(Start),
    benchmark(Sizes, Format-Values),
    get_time(End),
    Seconds is End - Start,
    format(Format, Values),
    format("~nseconds ~6f~n", [Seconds]).
