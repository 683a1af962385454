{ include("../lib/at.asl") }
action wipe ensures wiped approval via model.
desire clean deadline 1s.
!clean.
+!clean <- wipe.
-!clean <- !at(.count(approval(_, _))).  // expect: 0 at 1
