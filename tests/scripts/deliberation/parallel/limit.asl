// A branch starts as soon as another ends.
{ include("../lib/at.asl") }
!main.
+!main <- for (.member(job(J, T), [job(a, 5s), job(b, 1s), job(c, 1s), job(d, 1s)])) parallel(limit(2)) {
             !at(J); .wait(T)
          };
          !at("joined").
// expect: a at 0
// expect: b at 0
// expect: c at 1
// expect: d at 2
// expect: joined at 5
