{ include("../lib/at.asl") }
derive safe when locked.
desire secure achieve safe.
!main.
+!main <- !secure; !at("secure").  // expect: secure at 1
+!secure <- +locked; .wait(1s).
