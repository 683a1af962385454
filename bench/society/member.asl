{ include("$jacamo/templates/common-moise.asl") }
{ include("$moise/asl/org-obedient.asl") }

+!brief.
+!work.
+!report[scheme(Scheme)] <- .print("finished ", Scheme).
