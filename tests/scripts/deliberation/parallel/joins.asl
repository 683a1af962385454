{ include("../lib/at.asl") }
!main.
+!main <- for (.member(T, [3s, 1s, 2s])) parallel { .wait(T); !at(T) }; !at("joined");
          for (.member(_, [])) parallel { .print("WRONG") }; .print("no branches").
// expect: 1000 at 1
// expect: 2000 at 2
// expect: 3000 at 3
// expect: joined at 3
// expect: no branches
