// flags: --environment log
action pay(Amount: number) via model.

norm thrift forbids pay(Amount) unless Amount < 100.
norm quiet(Room) when asleep(Room) forbids drill(Room), hammer(Room, _).

!main.
+!main
   <- !try({ pay(99) }); !try({ pay(100) });
      +asleep(attic); !try({ drill(attic) }); !try({ tools::drill(attic)[fast] });
      !try({ hammer(attic, 3) }); !try({ drill(_) }); !try({ drill(cellar) });
      .drop_all_desires; .drop_desire(quiet(_)); !try({ drill(attic) });
      -asleep(attic); !try({ drill(attic) }).

+!try(Step) <- Step; .print("done").
-!try(_)[error(forbidden), error_msg(Why)] <- .print(Why).

+oblUnfulfilled(Norm) <- .print(Norm, " violated").
+oblFulfilled(Norm) <- .wait(1s); .print(Norm, " fulfilled").
// expect: done
// expect: the norm thrift forbids pay(100)
// expect: the norm quiet(attic) forbids drill(attic)
// expect: the norm quiet(attic) forbids drill(attic)
// expect: the norm quiet(attic) forbids hammer(attic,3)
// expect: the norm quiet(attic) forbids drill(_)
// expect: [environment] prohibitions does drill(cellar)
// expect: done
// expect: the norm quiet(attic) forbids drill(attic)
// expect: [environment] prohibitions does drill(attic)
// expect: done
// expect: quiet(attic) fulfilled
