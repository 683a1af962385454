// An instance for each solution. One that ended comes again only after its `when` was false.
{ include("../lib/at.asl") }
desire greet(Who) when here(Who, _).
here(ann, door). here(ann, hall).
!main.
+!main <- .wait(1s); +here(bob, door); +here(ann, roof);
          .wait(1s); .abolish(here(ann, _));
          .wait(1s); +here(ann, door).
+!greet(Who) <- !at(Who).
// expect: ann at 0
// expect: bob at 1
// expect: ann at 3
