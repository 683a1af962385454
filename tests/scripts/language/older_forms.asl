// Forms that only Jason 2 took are accepted with a warning.
p.
!main.

+!main : not not p <- .print(one) .print(two); !labelled; !last.
@step(1) +!labelled <- true.
+!jag_sleeping <- .print(unreached).
+!idle <- .print(unreached).
+!last <- .print(three)

// expect-error: older_forms.asl:5:10: warning: 'not not' is Jason 2 syntax
// expect-error: older_forms.asl:5:34: warning: missing ';'
// expect-error: older_forms.asl:6:1: warning: a label with arguments
// expect-error: older_forms.asl:7:1: warning: nothing posts the goal 'jag_sleeping'
// expect-error: older_forms.asl:8:1: warning: nothing posts the goal 'idle'
// expect-error: older_forms.asl:9:24: warning: missing '.'

// expect: one
// expect: two
// expect: three
