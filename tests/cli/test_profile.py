"""`tenet run --profile`."""

import re

from workspace import WorkspaceTest

PROGRAM = (
    "even(0).",
    "even(N) :- N > 1 &",
    "           even(N - 2).",
    "!main.",
    "+!main <- for (.range(I, 1, 10)) { !sort(I); };",
    "          .wait(300);",
    "          !spin(5000000);",
    '          .print("done").',
    "+!sort(I) : even(I).",
    "+!sort(I) <- +odd(I).",
    "+!spin(0).",
    "+!spin(N) <- !spin(N - 1).",
    "+!unused <- true.",
)


class Profile(WorkspaceTest):
    def setUp(self):
        super().setUp()
        self.write("a.asl", *PROGRAM)
        self.run_ = self.tenet("run", "a.asl", "--profile")
        self.tables = {}
        for block in self.run_.stderr.split("\n\n")[1:]:
            heading, *rows = block.splitlines()
            cells = [re.match(r" *[\d.]+ +([\d.]+)% ([\d ]+) a\.asl:(\d+)", row) for row in rows]
            self.tables[heading.split()[-1]] = {
                int(row[3]): (float(row[1]), *map(int, row[2].split())) for row in cells}

    def counts(self, table):
        return {line: row[1:] for line, row in self.tables[table].items()}

    def test_the_program_does_what_it_would_have(self):
        self.assertEqual((self.run_.returncode, self.run_.stdout), (0, "[a] done\n"))

    def test_counts_are_exact(self):
        self.assertEqual(self.counts("plan"), {
            5: (1, 1), 9: (5, 10), 10: (5, 5), 11: (1, 1), 12: (5000000, 5000000)})
        self.assertEqual(self.counts("rule"), {2: (30,)})
        lines = self.counts("line")
        self.assertEqual((lines[3], lines[5], lines[6], lines[8]), ((25,), (10,), (1,), (1,)))
        self.assertNotIn(13, lines)

    def test_time_goes_to_the_work_and_not_to_the_wait(self):
        for table in ("plan", "line"):
            self.assertEqual(next(iter(self.tables[table])), 12)
        self.assertLess(self.tables["line"][6][0], self.tables["line"][12][0])
