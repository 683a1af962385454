type tree(Children: list(tree)).
// expect-error: the type tree contains itself
// expect-status: 2
