"""What examples/ops claims, checked against the trace and the output of its run."""

import json

from workspace import ROOT, WorkspaceTest

EXAMPLE = ROOT / "examples/ops"


class OpsExample(WorkspaceTest):
    def setUp(self):
        super().setUp()
        run = self.tenet("run", str(EXAMPLE), "--clock", "virtual", "--trace", "ops.jsonl")
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        self.output = run.stdout.splitlines()
        lines = (self.folder / "ops.jsonl").read_text().splitlines()
        self.trace = [entry for entry in map(json.loads, lines) if entry["agent"] == "ops"]

    def entries(self, kind, subject, to, after=0, before=float("inf")):
        return [entry for entry in self.trace
                if (entry["kind"], entry["to"]) == (kind, to)
                and entry["subject"].startswith(subject) and after <= entry["time"] < before]

    def times_of(self, news):
        """When the cluster printed this, in milliseconds, rounded down to the second."""
        stamps = [line.split()[1].split(":") for line in self.output
                  if line.startswith("[cluster]") and news in line]
        return [(int(minutes) * 60 + int(seconds)) * 1000 for minutes, seconds in stamps]

    def scalings(self, **period):
        return [each["subject"] for each in self.entries("action", "scale", "requested", **period)]

    def test_a_scaling_by_someone_else_retires_the_intention(self):
        [time] = self.times_of("someone on call scales api to 5")
        self.assertTrue(self.entries("desire", "capacity(api,4)", "intended", before=time))
        moment = {"after": time, "before": time + 1000}
        [achieved] = self.entries("desire", "capacity(api,4)", "achieved", **moment)
        self.assertIn("replicas(api,5)", achieved["reason"])
        self.assertIn("not by its own plan", achieved["reason"])
        [change] = self.entries("belief", "replicas(api,5)", "replaced", **moment)
        [stopped] = self.entries("intention", "+!capacity(api,4)", "stopped", **moment)
        self.assertIn(change["seq"], stopped["cause"])
        self.assertIn(stopped["seq"], achieved["cause"])
        self.assertTrue(self.entries("action", "find_machines", "cancelled", **moment))
        self.assertEqual(self.scalings(before=time + 60_000), [])

    def test_its_own_scaling_is_not_credited_to_someone_else(self):
        [achieved] = self.entries("desire", "capacity(api,5)", "achieved")
        self.assertNotIn("not by its own plan", achieved["reason"])
        self.assertTrue(self.entries("intention", "+!capacity(api,5)", "finished"))

    def test_cost_gives_way_to_latency_and_is_taken_up_later(self):
        inhibited = self.entries("desire", "cheap(api)", "inhibited")[0]
        self.assertEqual(inhibited["reason"], "conflicts with fast(api): priority 10 > 5")
        fast_again = self.entries("desire", "fast(api)", "dormant", after=inhibited["time"])[0]
        taken_up = self.entries("desire", "cheap(api)", "intended")[0]
        self.assertGreater(taken_up["seq"], fast_again["seq"])
        self.assertEqual(self.scalings(after=taken_up["time"])[0], "scale(api,4)")

    def test_quiet_metrics_are_refreshed_and_not_acted_on(self):
        [quiet], [back] = self.times_of("metrics go quiet"), self.times_of("metrics are back")
        silence = {"after": quiet, "before": back}
        stale = self.entries("belief", "latency", "stale", **silence)[0]
        self.assertEqual(stale["subject"], "latency(api,375)")
        measured = self.entries("action", "measure(api)", "requested", **silence)[0]
        self.assertGreater(measured["seq"], stale["seq"])
        [fresh] = self.entries("belief", "latency(api,150)", "replaced", **silence)
        self.assertIn("measure(api)", fresh["reason"])
        # The count becomes steady during the silence, when 375 ms would have called for 13.
        self.assertTrue(self.entries("belief", "steady(api,5)", "added", **silence))
        self.assertEqual(self.scalings(**silence), [])

    def test_one_spike_is_answered_once(self):
        [spike], calm = self.times_of("traffic surges"), self.times_of("back to normal")[-1]
        self.assertEqual(self.scalings(after=spike, before=calm), ["scale(api,5)"])
        [scaled] = self.entries("action", "scale", "succeeded", after=spike, before=calm)
        self.assertTrue(self.entries("belief", "latency(api,375)", "renewed", after=scaled["time"]),
                        "the latency should still be high after the scaling")

    def test_it_does_not_flap(self):
        [drift], calm = self.times_of("drifts up"), self.times_of("back to normal")[0]
        self.assertEqual(self.scalings(after=drift, before=calm), [])
        self.assertEqual(self.scalings(), [f"scale(api,{count})" for count in (4, 2, 5, 2)])
        self.assertIn("the end: 2 replicas, p95 150 ms", self.output[-1])


class OpsTests(WorkspaceTest):
    def test_they_pass(self):
        run = self.tenet("test", str(EXAMPLE / "ops_test.asl"))
        self.assertEqual((run.returncode, run.stdout), (0, "3 passed, 0 failed\n"))


class Readme(WorkspaceTest):
    def test_it_quotes_the_agent(self):
        quoted = (ROOT / "README.md").read_text().split("```agentspeak\n")[1].split("```")[0]
        source = (EXAMPLE / "ops.asl").read_text().splitlines()
        self.assertEqual([line for line in quoted.splitlines() if line not in source], [])
