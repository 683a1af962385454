action walk ensures home cost 9.
action ride ensures home.
desire return achieve home plan_with search.

!return.
+!return <- .print("the written plan"); .fail.  // expect: the written plan
+!script::ride <- .print("ride").               // expect: ride
