belief temp(Room: atom, C: number) key Room stale_after 10s.
temp(lab, 20).
!main.
+!main <- .wait(4s); !show; .wait(8s); !show.
+!show <- .findall(C, temp(lab, C), Fresh); .findall(C, .stale(temp(lab, C)), Stale);
          .age(temp(lab, _), Ms); .print(Fresh, " ", Stale, " ", math.round(Ms / 1s)).
// expect: [20] [] 4
// expect: [] [20] 12
