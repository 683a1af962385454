{ include("../lib/at.asl") }
desire dial retry 2 after 3s.
!dial.
+!dial <- !at("home"); .fail(error(busy)).
+!dial <- .fail(error(no_answer)).
-!dial[error(no_answer)] <- !at(no_answer).
// expect: home at 0
// expect: home at 3
// expect: home at 6
// expect: no_answer at 6
