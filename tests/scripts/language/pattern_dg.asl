// A declarative goal is achieved only if it ends up believed.
{ include("lib/probe.asl") }
at(home).
{ begin dg(at(Place)) }
  +!at(shop) <- .print(walk); +at(shop); .print(unreached).
  +!at(moon) <- .print(jump).
  +!at(park) <- .print(stroll); .wait(never).
{ end }
!main.

+!main <-
  !at(home); .print(already);
  !at(shop); .print(arrived);
  !error_of({ !at(moon) });
  !!visit; .wait(100); !at(park); .print(intended); ++at(park).
+!visit <- !at(park); .print(visited).

// expect: already
// expect: walk
// expect: arrived
// expect: jump
// expect: test_goal_failed
// expect: stroll
// expect: intended
// expect: visited
