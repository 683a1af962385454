belief lock(Name: atom, Owner: atom) key Name.
!main.
+!main <- !try(none, lock(db, ann));           // expect: yes ann
          !try(none, lock(db, bob));           // expect: no ann
          !try(lock(db, cy), lock(db, bob));   // expect: no ann
          !try(lock(db, ann), lock(db, bob)).  // expect: yes bob
+!try(Old, New) <- .swap(Old, New); ?lock(db, Who); .print("yes ", Who).
-!try(_, _) : lock(db, Who) <- .print("no ", Who).
