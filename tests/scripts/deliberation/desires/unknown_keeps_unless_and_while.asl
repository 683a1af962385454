{ include("../lib/at.asl") }
belief weather(Kind: atom) key none stale_after 2s.
desire picnic unless not weather(sun).
weather(sun).
!picnic. !change.
+!change <- .wait(8s); +weather(rain).
@[while(weather(sun))] +!picnic <- .wait(5s); .print("eating"); .wait(5s); .print("WRONG").
-!picnic <- !at("over").
// expect: eating
// expect: over at 8
