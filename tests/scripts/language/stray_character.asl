// expect-error: stray_character.asl:5:24: error:
// expect-status: 2
!main.

+!main <- .print(one); $ .print(two).
