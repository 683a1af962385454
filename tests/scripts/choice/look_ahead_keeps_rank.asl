// While the higher of two desires looks ahead, the lower does not start.
action try ensures done chance 0.5: fail via model.
desire high when go priority 2 conflicts low choose_by look_ahead(40).
desire low when go priority 1.
go.
+!high <- .print("WRONG"); try; try.
+!high <- .print("high").  // expect: high
+!low <- .print("low").  // expect: low
