heard(0).

+street(All) <- .my_name(Me); .nth(I, All, Me); .nth((I + 7) mod .length(All), All, Next); +next(Next); +seat(I).

+!rumour(0, Origin) <- .send(Origin, tell, done(rumour)).
+!rumour(Hops, Origin) : next(Next) & Hops mod 4 \== 0 <- .send(Next, achieve, rumour(Hops - 1, Origin)).
+!rumour(Hops, Origin) : next(Next) & heard(Times) <- -+heard(Times + 1); .send(Next, achieve, rumour(Hops - 1, Origin)).

+question(Round)[source(Asker)] : seat(I) <- !decide(Round, I, Vote); .send(Asker, tell, vote(Round, Vote)).

+!decide(Round, I, yes) : (Round + I) mod 2 == 0.
+!decide(Round, I, Vote) <- if (Round > I) { Vote = no; } else { Vote = abstain; }.

+!thank(Round)[source(Who)] <- .send(Who, tell, thanks(Round)).

+!visit(I) <- +ticket(I); .send(mayor, tell, visited(I)); .my_name(Me); .kill_agent(Me).
