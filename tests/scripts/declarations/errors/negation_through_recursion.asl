derive awake when not asleep.
asleep :- tired.
derive tired when awake.
// expect-error: awake/0 -> asleep/0 -> tired/0 -> awake/0
// expect-status: 2
