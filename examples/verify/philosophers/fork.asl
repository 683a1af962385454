// Goes to whoever wants it. If it is in use, that one is next.

@[atomic] +want[source(P)] : not used <- +used; !give(P).
@[atomic] +want[source(P)] <- +next(P).

@[atomic] +put_down : next(P) <- -next(P); !give(P).
@[atomic] +put_down <- -used.

+!give(P) : .my_name(Me) <- .send(P, tell, has(Me)).
