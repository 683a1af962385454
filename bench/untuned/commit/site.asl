stock(40).

+!prepare(T, Amount) : stock(S) & S >= Amount & .my_name(Me)
   <- +held(T, Amount); .send(main, tell, vote(T, Me, yes)).
+!prepare(T, _) : .my_name(Me) <- .send(main, tell, vote(T, Me, no)).

+!finish(T, commit) : held(T, Amount) & stock(S) <- -+stock(S - Amount + 7); !release(T).
+!finish(T, abort) : stock(S) <- -+stock(S + 7); !release(T).
+!release(T) : .my_name(Me) <- .abolish(held(T, _)); .send(main, tell, finished(T, Me)).
