"""`tenet lab tileworld`, and what the examples of reconsideration claim."""

import csv
import io
import xml.etree.ElementTree as ElementTree

from workspace import ROOT, WorkspaceTest

AGENT = str(ROOT / "examples/tileworld/agent.asl")


class Tileworld(WorkspaceTest):
    def scores(self, *arguments: str) -> dict[str, float]:
        result = self.tenet("lab", "tileworld", "--csv", "-", *arguments)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return {row["policy"]: float(row["effectiveness"])
                for row in csv.DictReader(io.StringIO(result.stdout))}

    def refusal(self, *arguments: str) -> str:
        result = self.tenet("lab", "tileworld", *arguments)
        self.assertEqual((result.returncode, result.stdout), (2, ""))
        return result.stderr

    def test_a_figure_has_adaptive_at_every_point_at_the_fixed_price(self) -> None:
        for number, count in ((3, 83), (4, 83), (5, 42), (6, 42)):
            self.tenet("lab", "tileworld", "--figure", str(number), "--out", "out", "--runs", "2")
            ElementTree.parse(self.folder / f"out/figure{number}.svg")
            with open(self.folder / f"out/figure{number}.csv", encoding="utf-8") as file:
                rows = list(csv.DictReader(file))
            self.assertEqual(len(rows), count)

            def points(strategy: str) -> set[tuple[str, ...]]:
                columns = ("planning_time", "dynamism", "ticks", "think_turns")
                return {tuple(row[column] for column in columns)
                        for row in rows if row["strategy"] == strategy}

            self.assertEqual(points("adaptive"), points("bold"))
            self.assertTrue(all(point[0] == point[3] for point in points("angelic")))

    def test_the_agent_ranks_the_policies_as_the_simulator_does(self) -> None:
        arguments = ("--runs", "60", "--policy", "cautious,bold,reactive,adaptive")
        simulated = self.scores(*arguments)
        hosted = self.scores(*arguments, "--agent", AGENT)
        for scores in (simulated, hosted):
            self.assertEqual(sorted(scores, key=scores.__getitem__),
                             ["cautious", "bold", "reactive", "adaptive"])
        for policy, score in simulated.items():
            self.assertAlmostEqual(hosted[policy], score, delta=0.04)

    def test_an_agent_can_keep_its_own_policy(self) -> None:
        scores = self.scores("--runs", "3", "--agent", AGENT, "--policy", "own,adaptive,bold")
        self.assertEqual(scores["own"], scores["adaptive"])
        self.assertNotEqual(scores["own"], scores["bold"])

    def test_bad_parameters_are_named(self) -> None:
        for arguments, words in (
                ("--dynamism 0", "--dynamism should be a whole number from 1 to 10000"),
                ("--figure 7", "--figure should be a whole number from 3 to 6"),
                ("--life-min 1000", "--life-min should be at most --life-max"),
                ("--grid 5", "--walls should be from 0 to 5"),
                ("--flip-dynamism 3", "needs --flip-every"),
                ("--figure 3 --grid 9", "--grid"),
                ("--policy rash", "not 'rash'")):
            self.assertIn(words, self.refusal(*arguments.split()))

    def test_a_faulty_agent_is_refused(self) -> None:
        for source, words in (("!go. +!go <- dig.", "has the actions think and step"),
                              ("!go. +!go <- ?gold.", "the agent went wrong"),
                              ("p(.", "a.asl:1")):
            self.write("a.asl", source)
            self.assertIn(words, self.refusal("--agent", "a.asl"))

    def test_adaptive_earns_most_at_the_help_desk(self) -> None:
        for seed in "12":
            result = self.tenet("run", "--clock", "virtual", "--seed", seed,
                                str(ROOT / "examples/helpdesk"))
            earned = {line.split()[1]: int(line.split()[3]) for line in result.stdout.splitlines()}
            self.assertEqual(len(earned), 5)
            self.assertEqual(max(earned, key=earned.__getitem__), "adaptive")
