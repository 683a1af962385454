// Holds up those that wait for it until it is set.
+!set <- +own::is_set.
+!waitForSet <- .wait(own::is_set).
