"""What connectors do about `kill -9`, with `--state`; and the examples that use them."""

import json
import os
import subprocess
import sys

import mcp_peer
import test_approval
import test_config
from peers import HANG, ConnectedTest, Reply, in_turn
from test_llm import ASK, RATE, says
from workspace import ROOT, TENET

STATE = ["--state", "state.db"]


class KilledTest(ConnectedTest):
    def kill_when(self, condition, program="main.asl"):
        with subprocess.Popen([TENET, "run", program, *STATE], cwd=self.folder,
                              env=self.environment, stdout=subprocess.DEVNULL) as process:
            try:
                self.await_true(lambda: condition() or process.poll() is not None)
            finally:
                process.kill()
        self.assertEqual(process.returncode, -9)


class Calls(KilledTest):
    def run_twice(self, declaration):
        api = self.serve(in_turn(HANG, {}))
        self.write("tenet.toml", "[endpoints.api]", f'url = "{api.url}"')
        program = (declaration, "pay(1); .print(paid)")
        self.program(*program)
        self.kill_when(lambda: api.requests)
        return self.kinds(*program, flags=STATE), api.requests

    def test_one_that_is_not_idempotent_is_never_sent_again(self):
        kinds, requests = self.run_twice('action pay(Sum: int) via http(post, api, "/") retry 3.')
        self.assertEqual((kinds, len(requests)), (["outcome_unknown"], 1))

    def test_an_idempotent_one_is_sent_again_with_its_key(self):
        kinds, (first, second) = self.run_twice(
            'action pay(Sum: int) via http(put, api, "/") idempotent.')
        self.assertEqual(kinds, ["paid"])
        self.assertEqual((first.headers["Idempotency-Key"], first.body),
                         (second.headers["Idempotency-Key"], second.body))

    def test_nor_is_a_tool_called_again(self):
        self.write("tenet.toml", "[mcp.tools]",
                   f"command = {json.dumps([sys.executable, mcp_peer.__file__])}")
        program = ("action hang via mcp(tools, hang).", "hang")
        self.program(*program)
        heard = self.folder / "heard.jsonl"
        self.kill_when(lambda: heard.exists() and "tools/call" in heard.read_text())
        self.assertEqual(self.kinds(*program, flags=STATE), ["outcome_unknown"])
        self.assertEqual(heard.read_text().count("tools/call"), 1)

    def test_a_budget_counts_what_was_spent_and_what_was_in_flight(self):
        model = self.serve(in_turn(says({"stars": 1}, tokens=(500, 100)), HANG))
        self.write("tenet.toml", "[models.judge]", f'url = "{model.url}"', 'model = "tiny"',
                   "budget = { tokens = 1000 }")
        program = (RATE + ".", ASK, ASK)
        self.program(*program)
        self.kill_when(lambda: len(model.requests) == 2)
        [line] = self.run_steps(*program, flags=STATE)
        self.assertRegex(line, "^budget .* 1000 of the 1000 in budget.tokens")
        self.assertEqual(len(model.requests), 2)


class Approval(test_approval.TerminalTest):
    def test_the_question_is_asked_again(self):
        self.program(test_approval.REFUND, "refund(7); .print(refunded)")
        self.start(*STATE)
        self.answer("refund(7)", "")
        self.process.kill()
        self.process.wait()
        self.start(*STATE)
        self.answer("refund(7)", "y\n")
        self.assertEqual(self.output(), ["[main] refunded"])


class SecretsInAStore(test_config.Secrets):
    flags = [*test_config.Secrets.flags, *STATE]


class Examples(KilledTest):
    def test_ops_scales_a_real_service_across_restarts(self):
        service = self.enterContext(subprocess.Popen(
            [sys.executable, ROOT / "examples/ops/service.py", "0"], stdout=subprocess.PIPE,
            encoding="utf-8"))
        self.addCleanup(service.kill)
        url = self.environment["OPS_URL"] = service.stdout.readline().strip()

        def run_for(time):
            run = self.tenet("run", str(ROOT / "examples/ops/live.asl"), "--clock", "virtual",
                             "--until", time, *STATE)
            self.assertEqual((run.returncode, run.stderr), (0, ""))
            return [line for line in run.stdout.splitlines() if "going from" in line]

        # The minute for which the replicas must have stood spans the two runs.
        self.assertEqual(run_for("40s"), [])
        self.assertEqual(run_for("40s"), ["[live] api is slow: going from 2 to 4 replicas"])
        subprocess.run(["curl", "-sX", "PUT", "-d", '{"count": 300}', url + "/traffic/api"],
                       check=True, capture_output=True)
        self.assertEqual(run_for("3min"),
                         ["[live] api has room to spare: going from 4 to 2 replicas"])
        service.kill()
        self.assertEqual([line for line in service.stdout if "replicas" in line],
                         ["/replicas/api is now 4\n", "/replicas/api is now 2\n"])

    def research(self, *replies):
        model = self.serve(in_turn(*replies))
        self.environment["MODEL_URL"] = model.url
        return model, os.fspath(ROOT / "examples/researcher/live.asl")

    def test_the_researcher_takes_up_its_promise_again(self):
        leads = [{"claim": "traffic", "keywords": "traffic"},
                 {"claim": "index", "keywords": "index"}]
        model, program = self.research(
            says({"lead": leads}), says({"reason": "flat", "verdict": "refuted"}), HANG,
            says({"reason": "dropped", "verdict": "supported"}), says({"text": "The index."}))
        self.kill_when(lambda: len(model.requests) == 3, program)
        self.assertEqual(self.tenet("run", program, *STATE).stdout.splitlines(), [
            "[live] supported: index (dropped)", "[live] answer: The index.",
            "[live] promise kept: Why did checkout get slow on 12 March?"])
        *_, weighing, conclusion = (each.json["messages"][-1]["content"] for each in model.requests)
        self.assertIn("dropped the index on customer_id", weighing)
        self.assertIn('"traffic",refuted)', conclusion)

    def test_the_researcher_says_when_it_breaks_a_promise(self):
        _, program = self.research(Reply({"error": "no such model"}, 404))
        self.assertRegex(self.tenet("run", program).stdout, "(?s)promise broken.*no such model"
                         "|no such model.*promise broken")
