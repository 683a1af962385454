// With `--environment log`, every action is printed and succeeds.
// flags: --environment log
!main.

+!main <- move(1 + 1)[fast]; .print(moved).

// expect: [environment] log_environment does move(2)[fast]
// expect: moved
