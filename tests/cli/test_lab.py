"""`tenet lab mdp`, and through it what all experiments share."""

import csv
import io
import json
import os
import pty
import re
import select
import subprocess
from xml.etree import ElementTree

from workspace import PATIENCE_SECONDS, ROOT, TENET, WorkspaceTest

FERRY = str(ROOT / "examples/mdp/ferry.json")
TAXI = str(ROOT / "examples/mdp/taxi.json")
SVG = "{http://www.w3.org/2000/svg}"


def texts_in(svg):
    return [node.text for node in ElementTree.fromstring(svg).iter(SVG + "text")]


class Lab(WorkspaceTest):
    def lab(self, *arguments):
        result = self.tenet("lab", "mdp", *arguments)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def rows(self, *arguments):
        return list(csv.DictReader(io.StringIO(self.lab("--csv", "-", *arguments))))

    def test_a_sweep_has_a_row_for_each_combination(self):
        rows = self.rows("--dynamism", "0,2", "--planning-time", "1..3", "--runs", "5",
                         "--policy", "bold,every(2)")
        self.assertEqual(len({(r["dynamism"], r["planning_time"], r["policy"]) for r in rows}), 12)
        for row in rows:
            self.assertEqual((row["runs"], row["states"]), ("5", "8"))
            self.assertLess(float(row["low95"]), float(row["reward_per_step"]))
            self.assertLess(float(row["reward_per_step"]), float(row["high95"]))

    def test_results_follow_the_seed_and_not_the_threads(self):
        sweep = ("--instance", "1..4", "--steps", "40", "--runs", "6", "--relative",
                 "--policy", "adaptive,angelic", "--rollouts", "8")
        alone = self.rows(*sweep, "--threads", "1")
        self.assertEqual(self.rows(*sweep, "--threads", "5"), alone)
        self.assertNotEqual([row["share_of_optimum"] for row in self.rows(*sweep, "--seed", "1")],
                            [row["share_of_optimum"] for row in alone])

    def test_the_angelic_agent_is_within_two_percent_of_the_optimum(self):
        for source in (("--file", FERRY), ("--file", TAXI), ("--instance", "2001..2003")):
            rows = self.rows(*source, "--relative", "--policy", "angelic", "--runs", "4")
            self.assertGreater(min(float(row["share_of_optimum"]) for row in rows), 0.98, source)

    def test_a_chart_names_its_axes_and_lines(self):
        self.lab("--dynamism", "0.1..10:x10", "--planning-time", "1,2", "--policy", "bold",
                 "--runs", "3", "--log-x", "--svg", "new/folder/chart.svg")
        texts = texts_in((self.folder / "new/folder/chart.svg").read_bytes())
        for text in ("dynamism", "reward per step", "bold, planning time 2", "0.1", "10"):
            self.assertIn(text, texts)

    def test_a_chart_of_values_that_are_all_alike(self):
        self.write("still.json", '{"states": {"only": {}}}')
        svg = self.lab("--file", "still.json", "--steps", "1,2", "--svg", "-")
        self.assertIn("still", texts_in(svg))
        self.assertNotRegex(svg, r"\bnan\b|\binf\b")

    def test_a_picture_shows_the_mdp_and_marks_its_policy(self):
        self.assertRegex(self.lab("--file", FERRY, "--draw", "ferry.svg"), r"farm +board")
        svg = (self.folder / "ferry.svg").read_text()
        for text in ("farm", "orchard", "wade", "pick -1", "+9", "0.8~"):
            self.assertIn(text, texts_in(svg))
        # One action for each of four states, and the key.
        self.assertEqual(svg.count('<g class="c2"'), 5)
        self.assertEqual(self.lab("--draw", FERRY), svg)

    def test_names_stay_text(self):
        name = '<b x="&">\x01\uffff'
        self.write("odd.json", json.dumps(
            {"name": name, "states": {name: {"actions": {name: name}}, "é" * 99: {}}}))
        for svg in (self.lab("--draw", "odd.json"),
                    self.lab("--file", "odd.json", "--steps", "1,2", "--svg", "-")):
            self.assertTrue(texts_in(svg)[0].startswith('<b x="&">'))
            self.assertIsNone(ElementTree.fromstring(svg).find(f".//{SVG}b"))

    def test_the_manual_quotes_the_example(self):
        quoted = re.search(r"```json\n(.*?)```", (ROOT / "docs/lab.md").read_text(), re.DOTALL)
        with open(FERRY, encoding="utf-8") as example:
            self.assertEqual(quoted[1], example.read())

    def test_a_terminal_gets_a_progress_bar(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        with subprocess.Popen([TENET, "lab", "mdp", "--runs", "1e8", "--threads", "1"],
                              stderr=theirs, env={**os.environ, "TERM": "xterm"}) as process:
            os.close(theirs)
            ready, _, _ = select.select([ours], [], [], PATIENCE_SECONDS)
            shown = os.read(ours, 1000) if ready else b""
            process.terminate()
        self.assertIn(b"of 500000000 runs", shown)

    def test_refusals(self):
        self.write("debt.json", '{"states": {"a": {"reward": -1, "actions": {"pay": "a"}}}}')
        for arguments, message in {
            "--dynamism -1": "--dynamism should be a number from 0 to 1000, not '-1'",
            "--runs 1": "--runs should be a whole number from 2 to",
            "--threads 0": "--threads should be a whole number from 1 to",
            "--policy every(0)": "--policy should be bold, cautious, every(N),",
            "--states 3 --drifting-rewards 4": "--drifting-rewards should be from 0 to",
            "--steps 1..200 --instance 1..200": "more than 10000 points",
            "--svg a.svg": "--svg needs a parameter with several values",
            "--svg a.svg --dynamism 0,1 --log-x": "--dynamism to be above 0",
            "--csv .": "cannot write .",
            "--file missing.json": "cannot read missing.json",
            "--file debt.json --states 4": "--states describes a random MDP",
            "--file debt.json --relative": "an optimum above 0",
            "--states 50 --vanishing-states 40 --policy optimal": "too large to solve exactly",
            "--states 1000 --draw a.svg": "a picture can hold 500",
            "--draw a.svg --runs 5": "--runs cannot be used with --draw",
        }.items():
            with self.subTest(arguments):
                result = self.tenet("lab", "mdp", *arguments.split())
                self.assertEqual((result.returncode, result.stdout), (2, ""))
                self.assertIn(message, result.stderr)
        self.assertEqual(os.listdir(self.folder), ["debt.json"])
