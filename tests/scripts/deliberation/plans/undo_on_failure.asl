// Newest first, with the bindings of the time, and before the handler.
{ include("../lib/at.asl") }
!main.
+!main <- for (.member(X, [a, b])) { undo { .wait(1s); .print("undo ", X) } };
          undo { .print("undo c") };
          .fail;
          undo { .print("WRONG: never registered") }.
-!main <- !at("handler").
// expect: undo c
// expect: undo b
// expect: undo a
// expect: handler at 2
