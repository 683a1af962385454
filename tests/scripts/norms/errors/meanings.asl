norm quiet when loud(Tool) forbids use(Tool).
norm thrift(Sum) forbids pay(Sum).
desire party conflicts quiet.
norm party.
conduct social.
conduct stable.
action dig(Depth: number).
norm shallow forbids dig(deep).
// expect-error: 1:40: error: Tool does not keep the value that 'when' gave it
// expect-error: 2:13: error: Sum is not bound by 'when'
// expect-error: 3:24: error: quiet/0 is a prohibition, and no goal
// expect-error: 4:6: error: the norm party/0 is declared twice
// expect-error: 6:9: error: an agent can have only one 'conduct'
// expect-error: 8:26: error: argument Depth of dig must be a number
// expect-status: 2
