{ include("../lib/at.asl") }
belief noisy forget_after 1s.
desire sleep achieve not noisy.
noisy.
!main.
+!main <- !sleep; !at("asleep").
+!sleep <- !section; .wait(1s); .print("WRONG: it was not stopped").
@[atomic] +!section <- .wait(3s); .print("the section ends").
// expect: the section ends
// expect: asleep at 3
