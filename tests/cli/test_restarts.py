"""Runs each benchmark through a store, stopping it at seeded random moments of the virtual clock.

tests/unit/durable/simulation_test.cpp does the same, round by round, to every other program.
"""

import random
from concurrent.futures import ThreadPoolExecutor

from workspace import ROOT, WorkspaceTest

# One is written by a script, one has a million agents, and one prints how long it took.
LEFT_OUT = {"big-program", "million", "idle"}
MAX_LIVES = 40


def benchmarks():
    return sorted(expected.parent for expected in (ROOT / "bench").rglob("expected.txt")
                  if expected.parent.name not in LEFT_OUT)


class Benchmarks(WorkspaceTest):
    def lives_and_output(self, folder):
        draw = random.Random(folder.name)
        expected = (folder / "expected.txt").read_text()
        self.write(f"{folder.name}.toml", "[store]", "sync = false", "trace_entries = 1000")
        lives, printed = 0, ""
        while len(printed) < len(expected) and lives < MAX_LIVES:
            result = self.tenet("run", str(folder), "--clock", "virtual",
                                "--until", f"{draw.randint(1, 4 ** lives * 4)}ms",
                                "--state", f"{folder.name}.db", "--config", f"{folder.name}.toml")
            self.assertEqual(result.returncode, 0, result.stderr)
            lives, printed = lives + 1, printed + result.stdout
        return lives, printed

    def test_each_prints_what_an_unbroken_run_does(self):
        with ThreadPoolExecutor(2) as pool:
            results = list(pool.map(self.lives_and_output, benchmarks()))
        for folder, (_, printed) in zip(benchmarks(), results):
            with self.subTest(folder.name):
                self.assertEqual(printed, (folder / "expected.txt").read_text())
        self.assertGreater(sum(lives for lives, _ in results), 3 * len(results))
