"""The measuring tools in bench/, with Tenet standing in for Jason."""

import re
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


class ActionCasesTest(WorkspaceTest):
    def test_every_action_and_function_has_a_case(self) -> None:
        cases = "".join(
            (ROOT / "bench/actions" / name).read_text() for name in ("cases.toml", "case.asl")
        )
        documented = re.findall(r"^### (\S+)", self.tenet("doc").stdout, re.MULTILINE)
        self.assertIn(".findall", documented)
        timed = re.findall(r"\.?\w+(?:\.\w+)*", cases)
        self.assertEqual(set(documented) - set(timed), set())

    def test_every_case_runs(self) -> None:
        result = subprocess.run(
            [ROOT / "bench/actions/time-all", "--tenet", TENET, "--ms", "0", "--large", "20"],
            env={**self.environment, "JASON_RUN": ""},
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE_SECONDS,
        )
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        self.assertIn("`.sort(L, X)`", result.stdout)


class DurableTest(WorkspaceTest):
    def test_every_table_is_measured(self) -> None:
        output = subprocess.check_output(
            [ROOT / "bench/durable/measure", "--tenet", TENET, "--scale", "0.002", "--runs", "1",
             "--folder", self.folder],
            encoding="utf-8",
            timeout=PATIENCE_SECONDS,
        )
        for name in ("Tenet, one agent", "2,000", "200"):
            self.assertRegex(output, rf"\| {name} \| [\d,.]+ \| [\d.]+x")
