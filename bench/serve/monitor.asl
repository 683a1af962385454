// Every post replaces a fact, and one in five turns an alarm on or off, which a plan counts.
belief latency(Service: atom, Ms: number) key Service stale_after 1min.
derive slow(S) when latency(S, Ms) & Ms >= 900.

alarms(0).

@count[atomic] +slow(_) : alarms(N) <- -+alarms(N + 1).
