// One obligation for each way to end.
norm pay(Bill) when owes(Bill) achieve paid(Bill) unless waived(Bill) deadline 1min.

!main.
+!main
   <- for (.member(Bill, [water, gas, phone, tax, fine, rent])) { +owes(Bill); .wait(1s) };
      +paid(gas); .wait(1s);
      -owes(phone); .wait(1s);
      +waived(tax); .wait(1s);
      .drop_desire(pay(fine)).

+!pay(water) <- +paid(water).
+!pay(rent) <- .print("the bank is shut"); .fail.
+!pay(Bill) : Bill \== rent <- .wait(1h).

+oblFulfilled(Norm)[reason(Why)] <- .print(Norm, " fulfilled: ", Why).
+oblInactive(Norm)[reason(Why)] <- .print(Norm, " withdrawn: ", Why).
+oblUnfulfilled(Norm)[reason(Why)] <- .print(Norm, " violated: ", Why).
// expect: pay(water) fulfilled: paid(water) holds
// expect: the bank is shut
// expect: pay(gas) fulfilled: paid(gas) holds, and not by its own plan
// expect: pay(phone) withdrawn: its `when` no longer holds
// expect: pay(tax) withdrawn: waived(tax) holds
// expect: pay(fine) violated: the program dropped it
// expect: pay(rent) violated: its deadline of 60000 ms has passed
