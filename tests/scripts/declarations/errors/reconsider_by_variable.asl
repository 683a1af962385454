reconsider bold by !think(About).
// expect-error: About has no value in 'by'
// expect-status: 2
