doctor(house,heart). doctor(grey,bones). doctor(who,heart). doctor(no,skin). doctor(zhivago,bones).
fee(heart,90). fee(bones,60). fee(skin,40).
income(0).
!start.
+!start : n(N) <- for (.range(I,1,12)) { .concat("patient",I,P); .send(P,achieve,live(I,N)); }.
@book[atomic]
+?appointment(Id,Day,Need,slot(D,Fee)) : doctor(D,Need) & not booked(D,Id,Day) & fee(Need,Fee) <- +booked(D,Id,Day).
@pay[atomic]
+!settle(Id,Day,Amount) : income(I) <- -booked(_,Id,Day); -+income(I+Amount).

@end[atomic] +gone(_)[source(_)] : .count(gone(_),12) & not closing <- +closing; !!finish.
+!finish <- .wait(not booked(_,_,_)); ?income(I); .print("income ",I); .stopMAS.
