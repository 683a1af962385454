{ include("$jacamo/templates/common-moise.asl") }
{ include("$moise/asl/org-obedient.asl") }

+!cut : pace(Ms) <- .wait(Ms); .print("cut").
+!find : pace(Ms) <- .wait(2 * Ms + 10); .print("found").
+!drive <- .wait(1000); .print("drove").
