!start.

+!start <- .my_name(Me); .print(Me).
+jag_shutting_down(Time) <- .print(leaving, Time).
