// Fuses n readings from five sensors. Who saw a thing, and how surely, is kept in annotations.
trust(s0, 9). trust(s1, 7). trust(s2, 4). trust(s3, 8). trust(s4, 2).
sensors([s0, s1, s2, s3, s4]).
kinds([car, bike, walker]).
!start.

+!start : n(N) <- !read(N, 1).

+!read(0, H) <- .print("hash ", H, " tracks ", .count(seen(_, _))); .stopMAS.
+!read(I, H) : sensors(Sensors) & kinds(Kinds)
   <- Cell = (H + I) mod 20;
      .nth(H mod 5, Sensors, Sensor);
      .nth(I mod 3, Kinds, Kind);
      ?trust(Sensor, Trust);
      +seen(Cell, Kind)[source(Sensor), vote(Sensor, Trust)];
      !judge(Cell, Kind, Score)[by(Sensor), urgency(I mod 4)];
      !read(I - 1, (H * 31 + Score) mod 1000003).

// A track that three sensors confirm is reported and closed.
+!judge(Cell, Kind, Score) : .count(seen(Cell, Kind)[source(_)], Sources) & Sources >= 3
   <- .findall(T, seen(Cell, Kind)[vote(_, T)], Votes);
      .abolish(seen(Cell, Kind));
      .add_annot(track(Cell), weight(math.sum(Votes)), Report);
      !report(Report, Score).
// When it is urgent, a weak sensor's word is withdrawn if a better one has spoken.
+!judge(Cell, Kind, Score)[urgency(0), by(Sensor)]
    : seen(Cell, Kind)[vote(Sensor, Own)] & seen(Cell, Kind)[vote(_, Other)] & Other > Own
   <- -seen(Cell, Kind)[source(Sensor), vote(Sensor, Own)];
      Score = Own.
+!judge(Cell, _, Score)[by(Sensor), urgency(U)]
   <- Score = U + .count(seen(Cell, _)[source(Sensor)]).

+!report(track(Cell)[weight(W)], Cell + W).
