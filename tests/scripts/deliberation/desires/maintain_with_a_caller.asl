// The caller goes on once it is true, and the instance stays.
{ include("../lib/at.asl") }
desire lit maintain light.
!main.
+!main <- !lit; !at("reading"); .wait(5s); -light.
+!lit <- .wait(1s); +light; !at("on").
// expect: on at 1
// expect: reading at 1
// expect: on at 7
