!kill.
+!kill <- .wait(300); .kill_agent(sender, 5).
