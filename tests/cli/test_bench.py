"""`bench/run` on a folder of other programs, with Tenet standing in for Jason."""

import subprocess
from xml.etree import ElementTree

from workspace import PATIENCE_SECONDS, ROOT, TENET, WorkspaceTest


class BenchTest(WorkspaceTest):
    def program(self, name: str, prints: str) -> None:
        self.write(f"{name}/any.mas2j", "MAS any { agents: main; }")
        self.write(f"{name}/main.asl", "!start.", f'+!start <- .print("{prints}"); .stopMAS.')
        self.write(f"{name}/expected.txt", "[main] right")

    def bench(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [ROOT / "bench/run", "--tenet", TENET, "--folder", ".", "--runs", "1", *arguments],
            cwd=self.folder,
            env={**self.environment, "JASON_RUN": f"'{TENET}' run"},
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE_SECONDS,
        )

    def test_every_program_is_in_the_table_and_the_chart(self) -> None:
        self.program("plain", "right")
        self.program("<a&b>", "right")
        result = self.bench("--chart", "chart.svg")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn("geometric mean of these 2", result.stdout)
        labels = list(ElementTree.parse(self.folder / "chart.svg").getroot().itertext())
        for name in ("plain", "<a&b>"):
            self.assertIn(f"| {name} |", result.stdout)
            self.assertIn(name, labels)

    def test_wrong_output_fails_the_run_and_leaves_no_mean(self) -> None:
        self.program("good", "right")
        self.program("bad", "wrong")
        result = self.bench()
        self.assertEqual(result.returncode, 1)
        self.assertIn("FAIL bad", result.stderr)
        self.assertNotIn("geometric mean", result.stdout)
        self.assertEqual(self.bench("good").returncode, 0)

    def test_an_unknown_name_is_refused_with_the_known_ones(self) -> None:
        self.program("good", "right")
        result = self.bench("god")
        self.assertEqual(result.returncode, 2)
        self.assertIn("no benchmark named god; there are good", result.stderr)
