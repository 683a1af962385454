age(7).
!main.

+!main <-
  .create_agent(ann, "worker.asl"); .wait(200);
  .create_agent(ann, "worker.asl"); .wait(200);
  .create_agent(Helper, "worker.asl"); .wait(200); .print([Helper]);
  .create_agent(blank); !names;
  .kill_agent(blank); .kill_agent(Helper); .wait(100); !names;
  .kill_agent(ann, 300); .wait(100); !names; .wait(500); !names;
  !kill(nobody);
  !create("missing.asl");
  .add_plan({ +!age : age(A) <- .print(A) }); -+age(8);
  .clone("twin"); -+age(9); .wait(100); .send(twin, achieve, age); .wait(100);
  .kill_agent(twin); .kill_agent(ann_1); .wait(100);
  .stopMAS(300).

+!names <- .all_names(Names); .sort(Names, Sorted); .print(Sorted).
+!kill(Name) <- .kill_agent(Name).
-!kill(_)[error(Kind)] <- .print(Kind).
+!create(File) <- .create_agent(ghost, File).
-!create(_) <- .print(not_created).
+jag_shutting_down(Time) <- .print(stopping, Time).
