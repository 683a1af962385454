// A support that replaces another raises nothing.
{ include("../lib/at.asl") }
belief latency(Service: atom, Ms: number) key Service.
derive alarm(S) when latency(S, Ms) & Ms > 500.
!main.
+!main <- for (.member(Ms, [100, 600, 700, 800, 100])) { +latency(api, Ms); .wait(1s) }.
+alarm(api) <- !at("+").  // expect: + at 1
-alarm(api) <- !at("-").  // expect: - at 4
