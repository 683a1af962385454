// It tries once, and has learnt.
{ include("lib/offers.asl") }
reconsider adaptive by !think.
action consult timeout 1h.
+!script::consult <- .wait(2min).
// expect: 1 thoughts
