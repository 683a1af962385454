// The rule is asked again when a belief that it read changes.
{ include("lib/jobs.asl") }
reconsider worth_it.
worth_it(work(a), work(b), Facts) :-
    not busy & .member(outranked, Facts) & .member(utilities(Mine, Its), Facts) & Its > 2 * Mine.
busy.
job(a, 1).
!news.
+!news <- .wait(500); +job(b, 3); .wait(1s); -busy.
// expect: a1
// expect: a2
// expect: b1
// expect: b2
// expect: b3
// expect: b4
// expect: a1
// expect: a2
// expect: a3
// expect: a4
