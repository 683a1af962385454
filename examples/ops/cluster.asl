// A cluster with one service, and an eventful quarter of an hour.

load(300).
serving(2).
reporting.

p95(Ms) :- load(Load) & serving(N) & Ms = math.round(Load / N).

!story.
+!story
   <- .send(ops, tell, replicas(api, 2));
      !!report;
      .wait(115s); !traffic(600, "traffic doubles");
      .wait(15s);  !resize(5, "someone on call"); .send(ops, tell, replicas(api, 5));
      .wait(105s); !traffic(700, "traffic drifts up");
      .wait(30s);  !traffic(520, "traffic drifts down");
      .wait(30s);  !traffic(300, "traffic is back to normal");
      .wait(2min); !traffic(750, "traffic surges");
      .wait(40s);  -reporting; !say(["the metrics go quiet"]);
      .wait(70s);  +reporting; !say(["the metrics are back"]);
      .wait(1min); !traffic(300, "traffic is back to normal");
      .wait(3min); ?p95(Ms); ?serving(N);
      !say(["the end: ", N, " replicas, p95 ", Ms, " ms"]);
      .stopMAS.

+!report <- if (reporting & p95(Ms)) { .send(ops, tell, latency(api, Ms)) }; .wait(10s); !report.

+!traffic(Load, News) <- -+load(Load); ?p95(Ms); !say([News, ": p95 ", Ms, " ms"]).

+?probe(api, Ms) <- ?p95(Ms); !say(["ops measures for itself: p95 ", Ms, " ms"]).
+?resize(api, Count) <- !resize(Count, "ops").

+!resize(Count, Who) <- !say([Who, " scales api to ", Count]); !!take_effect(Count).

// The latency lags behind the count, which is what tempts a controller to scale twice.
+!take_effect(Count) <- .wait(35s); -+serving(Count).

+!say([Text]) <- .time(_, Minute, Second); .printf("%02d:%02d %s", Minute, Second, Text).
+!say([A, B | Rest]) <- .concat(A, B, Text); !say([Text | Rest]).
