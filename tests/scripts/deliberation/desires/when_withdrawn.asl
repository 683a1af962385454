// An option goes with its `when`. An intended instance does not.
desire job(J) when wanted(J).
wanted(idle). wanted(busy).
!main.
+!main <- .wait(1s); !show;                // expect: [busy(intended),idle(option)]
          .abolish(wanted(_)); !show;      // expect: [busy(intended)]
          +tools.
+!show <- .setof(T, .status(job(J), S) & T =.. [J, [S], []], All); .print(All).
+!job(idle) : tools <- .print("WRONG: it was withdrawn").
+!job(busy) <- .wait(5s); .print("done").  // expect: done
