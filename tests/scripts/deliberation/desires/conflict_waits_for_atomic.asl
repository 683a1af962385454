// A winner that has to wait for one rival's atomic plan leaves its other rivals alone until then.
desire urgent when alarm priority 5 conflicts guarded, chore.
desire guarded.
desire chore.
desire pause.
!chore. !guarded. !ring.
+!ring <- .wait(1s); +alarm.
+!pause <- .wait(2s).
+!chore <- .print("chore"); .wait(5s).           // expect: chore
@g[atomic] +!guarded <- !pause; .print("guarded").  // expect: guarded
+!urgent <- .print("urgent").                    // expect: urgent
                                                 // expect: chore
