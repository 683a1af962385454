{ include("$moise/asl/org-obedient.asl") }
