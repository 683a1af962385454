"""What a desire learns is near the best, outlasts restarts and edits, and can be seen outside."""

import json
import runpy
import unittest
from statistics import fmean

from inspecting import InspectorTest
from workspace import ROOT, TENET, WorkspaceTest

PLANS = """\
belief weather(Sky: atom) key none.
@bike +!commute <- .print(bike); ?weather(sun).
+!commute <- .print(bus); ?weather(rain).
+!days(N) <- for (.range(_, 1, N) & .member(Sky, [sun, rain])) { +weather(Sky); !commute }."""
LEARNER = "desire commute choose_by experience given weather(Sky)."
BUS = "+!commute <- .print(bus); ?weather(rain)"


class Quality(unittest.TestCase):
    def test_it_reaches_95_per_cent_of_the_best_before_and_after_a_change(self):
        bench = runpy.run_path(str(ROOT / "bench/choosing"))
        runs = [bench["shares_of_best"](TENET, family, seed=100) for family in bench["UNSEEN"]]
        _, _, before, _, _, after, unlearned = map(fmean, zip(*runs))
        self.assertGreater(min(before, after), 0.95)
        self.assertLess(unlearned, 0.85)


class Stored(WorkspaceTest):
    def live(self, *lines, until="1h"):
        self.write("main.asl", *lines)
        self.write("tenet.toml", "[store]", "sync = false")
        result = self.tenet("run", "main.asl", "--clock", "virtual", "--state", "s.db",
                            "--until", until)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return [line.removeprefix("[main] ") for line in result.stdout.splitlines()]

    def lessons(self):
        agent = json.loads(self.tenet("show", "s.db", "--json").stdout)["agents"][0]
        return {(each["plan"], each["where"]): (each["successes"], each["trials"])
                for each in agent.get("learned", [])}

    def test_lessons_outlast_an_edit_and_are_named_in_the_reason(self):
        script = "!life. +!life <- !days(10); .wait(1d); !days(1); .wait(30d)."
        self.live(LEARNER, PLANS, script)
        learned = self.lessons()
        self.assertEqual(learned["@bike", "Sky = sun"], (10, 10))
        self.assertEqual(learned[BUS, "Sky = rain"], (10, 10))
        self.assertIn("commute/0  @bike  where Sky = sun, it has succeeded in 10 of 10 trials",
                      self.tenet("show", "s.db").stdout)

        edited = ["desire other.", "+!other.", LEARNER.replace("given", "given holiday,"),
                  PLANS.replace(".print(bike)", ".print(bicycle)"), script]
        self.assertEqual(self.live(*edited, until="2d"), ["bicycle", "bus"])
        self.assertEqual(self.lessons()["@bike", "Sky = sun"], (11, 11))
        self.assertIn("experience finds it the best of 2 options: where Sky = rain, it has "
                      "succeeded in 10 of 10 trials", self.tenet("why", "s.db", "commute").stdout)

        self.live("desire commute.", PLANS, script, until="3d")
        self.assertEqual(self.lessons(), {})

    def test_only_the_latest_trials_are_kept(self):
        program = ["desire go choose_by experience.", "+!go.",
                   "!life. +!life <- for (.range(_, 1, 5)) { !many; .wait(1d) }.",
                   "+!many <- for (.range(_, 1, 700)) { !go }."]
        for until, trials in ("1h", 700), ("1d", 1400), ("2d", 2048):
            self.live(*program, until=until)
            self.assertEqual(list(self.lessons().values()), [(trials, trials)])


class Inspected(InspectorTest):
    def test_lessons_come_with_the_desires(self):
        self.inspect_program("\n".join([LEARNER, PLANS, "!days(10)."]))
        self.assertNotIn("learned", self.view("desires", agent="main"))
        self.move("continue")
        lessons = self.view("desires", agent="main", search="bike")["learned"]
        self.assertEqual({each["plan"] for each in lessons}, {"@bike"})
        self.assertEqual((lessons[0]["where"], lessons[0]["record"]),
                         ("Sky = sun", "it has succeeded in 10 of 10 trials"))
