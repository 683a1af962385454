%% bench/ring, bench/pingpong and bench/spawn, with a process for each agent.
%%! +S 1
-mode(compile).

main([Name | Words]) ->
    Sizes = [list_to_integer(Word) || Word <- Words],
    {Microseconds, {Format, Values}} = timer:tc(fun() -> benchmark(Name, Sizes) end),
    io:format(Format ++ "~nseconds ~f~n", Values ++ [Microseconds / 1.0e6]).

benchmark("ring", [Hops, Size]) ->
    Main = self(),
    Nodes = [First | Rest] = [spawn(fun() -> unlinked(Main, Id) end) || Id <- lists:seq(1, Size)],
    [Node ! {link, Next} || {Node, Next} <- lists:zip(Nodes, Rest ++ [First])],
    [receive linked -> ok end || _ <- Nodes],
    First ! {token, Hops, 1},
    receive {finished, Hash, Last} -> {"hash ~b at node~b", [Hash, Last]} end;
benchmark("pingpong", [Questions]) ->
    Server = spawn(fun() -> serve(31) end),
    {"hash ~b", [ask(Server, Questions, 1)]};
benchmark("spawn", [Workers]) ->
    Main = self(),
    [spawn(fun() -> Main ! {report, work(10, Id)} end) || Id <- lists:seq(1, Workers)],
    {"workers ~b sum ~b", [Workers, collect(Workers, 0)]}.

unlinked(Main, Id) ->
    receive {link, Next} -> Main ! linked, pass(Main, Id, Next) end.

pass(Main, Id, Next) ->
    receive
        {token, 0, Hash} -> Main ! {finished, Hash, Id};
        {token, Left, Hash} -> Next ! {token, Left - 1, (Hash * 31 + Id) rem 1000003}
    end,
    pass(Main, Id, Next).

serve(Factor) ->
    receive {step, From, I, Hash} -> From ! {answer, (Hash * Factor + I) rem 1000003} end,
    serve(Factor).

ask(_, 0, Hash) -> Hash;
ask(Server, I, Hash) ->
    Server ! {step, self(), I, Hash},
    receive {answer, Next} -> ask(Server, I - 1, Next) end.

work(0, Hash) -> Hash;
work(I, Hash) -> work(I - 1, (Hash * 31 + I) rem 1000003).

collect(0, Sum) -> Sum;
collect(Left, Sum) ->
    receive {report, Value} -> collect(Left - 1, (Sum + Value) rem 1000003) end.
