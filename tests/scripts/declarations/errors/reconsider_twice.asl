reconsider bold.
reconsider reactive.
// expect-error: an agent can have only one 'reconsider'
// expect-status: 2
