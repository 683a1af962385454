{ include("../lib/at.asl") }
!main.
+!main <- for (.member(T, [1s, 2s])) parallel(within(5s)) { .wait(T) }; !at("in time");
          for (.member(T, [1s, 9s])) parallel(within(5s)) { .wait(T); .print(T) }.
-!main[error(E)] <- !at(E).
// expect: in time at 2
// expect: 1000
// expect: timeout at 7
