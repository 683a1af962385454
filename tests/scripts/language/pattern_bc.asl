// Blind commitment keeps a goal while no plan applies.
{ begin bc(open) }
  +!open : key <- .print(unlock); +open.
{ end }
{ begin bc(lit, ebdg(lit)) }
  +!lit <- .print(match).
  +!lit : lamp <- .print(lamp); +lit.
{ end }
!main.

+!main <- !!find(key); !open; ?open; .print(in); !!find(lamp); !lit; .print(bright).
+!find(Thing) <- .wait(20); .print(found); +Thing.

// expect: found
// expect: unlock
// expect: in
// expect: match
// expect: found
// expect: lamp
// expect: bright
