belief leader(Who: atom) key none shared.
!main.
+!main <- .my_name(Me); +leader(Me); ?leader(First); .print("at once: ", First);
          .wait(1s); ?leader(Later); .print("later: ", Later).
