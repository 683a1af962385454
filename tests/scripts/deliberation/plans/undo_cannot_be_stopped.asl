{ include("../lib/at.asl") }
!job. !main.
+!job <- undo { .wait(3s); !at("undone") }; .wait(1min).  // expect: undone at 4
+!main <- .wait(1s); .drop_intention(job); .wait(1s); .drop_all_intentions.
