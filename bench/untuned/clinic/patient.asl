complaint(0,heart). complaint(1,bones). complaint(2,skin).
insured(Id) :- Id mod 3 == 0.
+!live(Id,0) <- .send(main,tell,gone(Id)).
+!live(Id,Day) : complaint((Id*Day + Day div 4) mod 4,Need) <-
   .send(main,askOne,appointment(Id,Day,Need,_),appointment(_,_,_,slot(Doctor,Fee)));
   -+last_seen(Doctor);
   if (insured(Id)) { Pay = Fee / 5; } else { Pay = Fee; }
   .send(main,achieve,settle(Id,Day,Pay));
   !live(Id,Day-1).
+!live(Id,Day) <- !live(Id,Day-1).
