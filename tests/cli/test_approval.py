"""`approval`, answered at a terminal."""

import os
import pty
import select
import subprocess

from peers import ConnectedTest
from workspace import PATIENCE_SECONDS, TENET

REFUND = "action refund(Sum: int) approval via model."


class TerminalTest(ConnectedTest):
    def start(self, *flags):
        self.terminal, inside = pty.openpty()
        self.addCleanup(os.close, self.terminal)
        self.process = self.enterContext(subprocess.Popen(
            [TENET, "run", "main.asl", *flags], cwd=self.folder, stdin=inside, stderr=inside,
            stdout=subprocess.PIPE, encoding="utf-8"))
        self.addCleanup(self.process.kill)
        os.close(inside)

    def answer(self, question, typed):
        """Returns all that was shown up to the question."""
        shown = b""
        while not shown.endswith(f"[main] approve {question}? [y/n] ".encode()):
            self.assertTrue(select.select([self.terminal], [], [], PATIENCE_SECONDS)[0], shown)
            shown += os.read(self.terminal, 1)
        os.write(self.terminal, typed.encode())
        return shown.decode()

    def output(self):
        return self.process.communicate(timeout=PATIENCE_SECONDS)[0].splitlines()


class Terminal(TerminalTest):
    def test_a_person_says_yes_or_no_unless_a_plan_has(self):
        self.program(REFUND + "+approval(Id, refund(1)) <- .approve(Id).",
                     *(f"refund({sum}); .print({sum})" for sum in (1, 2, 3)))
        self.start("--trace", "trace.jsonl")
        self.assertNotIn("refund(1)", self.answer("refund(2)", "what?\n"))
        self.answer("refund(2)", " Yes\n")
        self.answer("refund(3)", "n\n")
        self.assertEqual(self.output(),
                         ["[main] 1", "[main] 2", "[main] denied | refund(3) was denied"])
        self.assertIn("a person at the terminal approved it",
                      (self.folder / "trace.jsonl").read_text())

    def test_an_answer_to_a_withdrawn_question_approves_no_other(self):
        self.program(REFUND, "refund(1) ||| .wait(2s)", "refund(2); .print(refunded)")
        self.start()
        self.answer("refund(1)", "y")
        self.assertIn("no longer asked", self.answer("refund(2)", "\n"))
        self.answer("refund(2)", "\x04")
        self.assertEqual(self.output(), [])

    def test_a_pipe_approves_nothing(self):
        self.program(REFUND, "refund(1); .print(refunded)")
        run = self.tenet("run", "main.asl", typed="y\n")
        self.assertEqual(run.stdout, "")
        self.assertIn("refund(1)", run.stderr)
