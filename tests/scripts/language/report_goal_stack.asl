// An unhandled failure shows the goals under it, and the other intentions go on.
!main. !other.

+!main <- !deliver(parcel, Where).
+!deliver(What, _) <-
  !find(What);
  .print(unreached).
+!find(What) <- ?location(What, Place).
+!other <- .wait(10); .print(goes_on).

// expect-status: 1
// expect-error: report_goal_stack.asl:8:17: error: [report_goal_stack] Failed to test
// expect-error: 'location(parcel,Place)' (error(test_goal_failed))
// expect-error: report_goal_stack.asl:8:17: note: in +!find(parcel)
// expect-error: report_goal_stack.asl:6:3: note: in +!deliver(parcel,_)
// expect-error: report_goal_stack.asl:4:11: note: in +!main
// expect-error: +!main <- !deliver(parcel, Where).
// expect-error: ^~~~~~~~~~~~~~~~~~~~~~~

// expect: goes_on
