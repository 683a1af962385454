{ include("../lib/at.asl") }
desire download.
!want(a). !want(b). !main.
+!want(_) <- !download.
+!download <- undo { !at("stopped") }; .wait(1min); .print("WRONG").
+!main <- .wait(1s); .drop_intention(want(a));
          .wait(1s); .status(download, S); .print(S);  // expect: intended
          .drop_intention(want(b)).                    // expect: stopped at 2
