// The same, with scripts in place of the model. The library is the real one.
{ include("live.asl") }

+!script::decompose(Q)
   <- .yield(lead(Q, "traffic rose", "requests traffic"));
      .yield(lead(Q, "a release slowed a query", "release index query"));
      .yield(lead(Q, "the network failed", "packet loss")).

+!script::weigh(_, Passages, "the release dropped an index that the query used", supported)
    : .member(Text, Passages) & .substring("dropped the index", Text).
+!script::weigh(_, _, "the notes show no such change", refuted).

+!script::conclude(Q, Text) : hypothesis(Q, Claim, supported) <- .concat("Because ", Claim, ".", Text).
