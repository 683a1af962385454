// A break starts the time again; a change that keeps the condition true does not.
{ include("../lib/at.asl") }
belief temp(C: number) key none.
hot :- temp(C) & C > 30.
derive overheated when hot for 10s.
!main.
+!main <- +temp(35); .wait(8s); +temp(20); .wait(1s); +temp(35); .wait(5s); +temp(40);
          .wait(10s); +temp(20).
+overheated <- !at("+").  // expect: + at 19
-overheated <- !at("-").  // expect: - at 24
