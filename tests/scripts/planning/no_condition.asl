desire tidy plan_with search.
// expect-error: 'plan_with' needs a condition to plan for
// expect-status: 2
