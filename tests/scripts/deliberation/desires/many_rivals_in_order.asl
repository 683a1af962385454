// More losers than are told of each new winner. They still go by rank, as it is at the time.
belief job(Id: int, Worth: int) key Id.
desire work(Id) when job(Id, Worth) utility Worth conflicts work(_).
order([]).
!start.

@[atomic] +!offer <- for (.range(Id, 1, 200)) { +job(Id, Id * 37 mod 211) }.
+!start
    <- +job(0, 1000); !offer; .wait(1500);
       .why(work(40), Why); .print(Why);
       +job(40, 500); +job(17, -1); -job(34, _);
       .wait(1h);
       ?order(Latest); .reverse(Latest, [0, 57, 40 | Rest]);
       .findall(Worth, .member(Id, Rest) & job(Id, Worth), Worths);
       .sort(Worths, Rising); .reverse(Rising, Worths);
       .length(Rest, Count); .print(Count).
+!work(Id) : order(Ids) <- -+order([Id | Ids]); .wait(1s).
// expect: inhibited: conflicts with work(57): utility 210 > 3
// expect: 198
