"""`tenet repl`, through a pipe and through a terminal."""

import os
import pty
import select
import signal
import stat
import time

from workspace import PATIENCE_SECONDS, TENET, WorkspaceTest

CTRL_A, CTRL_C, CTRL_D, UP = "\x01", "\x03", "\x04", "\x1b[A"


class Piped(WorkspaceTest):
    def talk(self, *lines, arguments=()):
        run = self.tenet("repl", *arguments, typed="\n".join(lines))
        self.assertEqual(run.returncode, 0, run.stderr)
        self.errors = run.stderr
        return run.stdout.splitlines()

    def test_steps_and_queries(self):
        self.assertEqual(
            self.talk("+b(1)", '+b("x"); +b(2); -b(2).', "b(X)", "?b(X) & .number(X)", "b(1)",
                      "b(3)", ".print(hi)", ".member(X, [a, b])", ".length([a], N)"),
            ['X = "x"', "X = 1", "X = 1", "yes", "no", "[agent] hi", "X = a", "X = b", "N = 1"])
        self.assertEqual(self.errors, "")
        self.assertFalse((self.folder / "state").exists())

    def test_plans_and_rules_over_several_lines(self):
        self.assertEqual(
            self.talk("+!double(X, Y)", "  : X > 0", "  <- Z = X * 2;", "", "     Y = Z.",
                      "size(a) :- true", "", "size(b) :- 1 <", "2.", "!double(4, R)", "size(S)"),
            ["R = 8", "S = a", "S = b"])
        self.assertEqual(self.errors, "")

    def test_a_plan_typed_again_replaces_the_old(self):
        self.assertEqual(
            self.talk("+!g <- .print(old).", "+!g <- .print(new).", "!g", ":plans"),
            ["replaced +!g <- .print(old).", "[agent] new", "+!g <- .print(new)."])

    def test_errors_lose_nothing(self):
        self.assertEqual(self.talk("+kept", "+b(1", "!unknown", ":belief", "kept"), ["yes"])
        self.assertIn("    +b(1\n        ^\n", self.errors)
        self.assertIn("no relevant plan", self.errors)
        self.assertIn("did you mean :beliefs?", self.errors)
        self.assertNotIn("#typed", self.errors)

    def test_ends_once_the_agents_are_idle(self):
        self.assertEqual(
            self.talk(".wait(bell); .wait(50); .print(rang)", "+bell", ".wait(never)"),
            ["[agent] rang"])
        self.assertIn("this waits for a condition", self.errors)

    def test_wait_and_quit(self):
        self.assertEqual(self.talk(".wait(9000); +late", "late", ":wait", "late", ":quit", "late",
                                   arguments=["--clock", "virtual"]), ["no", "yes"])

    def test_looking_at_several_agents(self):
        self.write("ann.asl", "!rest.", "+!rest <- .wait(tired).")
        self.write("bob.asl", "old(X) :- age(X).")
        self.assertEqual(
            self.talk(":intentions", ".send(bob, tell, age(3))", ":agent bob", ":agents",
                      ":beliefs", arguments=["ann.asl", "bob.asl"]),
            ["1 waiting at ann.asl:2: +!rest", "  ann", "* bob", "age(3)[source(ann)]",
             "old(X) :- age(X)"])

    def test_exit_statuses(self):
        self.write("ann.asl", "")
        self.assertEqual(self.tenet("repl", typed=".stopMAS(0, 4)\n").returncode, 4)
        self.assertEqual(self.tenet("repl", "ann.asl", "--agent", "bob").returncode, 2)


class OnATerminal(WorkspaceTest):
    def start(self):
        self.pid, self.terminal = pty.fork()
        if self.pid == 0:
            os.execve(TENET, [TENET, "repl"], {**self.environment, "TERM": "xterm"})
        self.addCleanup(os.close, self.terminal)
        self.unread = b""
        self.see("agent> ")

    def tearDown(self):
        if self.pid:
            os.kill(self.pid, signal.SIGKILL)
            os.waitpid(self.pid, 0)

    def type(self, keys):
        os.write(self.terminal, keys.encode())

    def see(self, *texts):
        deadline = time.monotonic() + PATIENCE_SECONDS
        for text in texts:
            while text.encode() not in self.unread:
                self.assertLess(time.monotonic(), deadline, f"no {text!r} in {self.unread[-400:]}")
                if select.select([self.terminal], [], [], 0.1)[0]:
                    self.unread += os.read(self.terminal, 1 << 16)
            self.unread = self.unread.partition(text.encode())[2]

    def leave(self):
        self.type(CTRL_D)
        process = os.pidfd_open(self.pid)
        self.addCleanup(os.close, process)
        self.assertTrue(select.select([process], [], [], PATIENCE_SECONDS)[0], "it did not leave")
        _, status = os.waitpid(self.pid, 0)
        self.pid = 0
        self.assertEqual(status, 0)

    def test_editing_and_private_history(self):
        self.start()
        self.type(f'print("é", 6 * 7){CTRL_A}.\n')
        self.see("[agent] é42", "agent> ")
        self.leave()
        history = self.folder / "state/tenet/history"
        self.assertEqual(stat.S_IMODE(history.stat().st_mode), 0o600)
        self.start()
        self.type(UP + "\n")
        self.see("[agent] é42")

    def test_output_arrives_while_a_line_is_half_typed(self):
        self.start()
        self.type(".wait(500); .print(late)\n")
        self.see("agent> ")
        self.type("X = 4")
        self.see("[agent] late", "agent> X = 4")
        self.type("0 + 2\n")
        self.see("X = 42")

    def test_ctrl_c_stops_a_runaway_and_nothing_else(self):
        self.start()
        self.type(".wait(bell); .print(rang)\n")
        self.see("agent> ")
        for runaway in [".print(off); while (true) {}", "?.print(off) & .range(X, 1, 1e15) & no"]:
            self.type(runaway + "\n")
            self.see("[agent] off")
            self.type(CTRL_C)
            self.see("dropped 1 intention", "agent> ")
        self.type("+bell\n")
        self.see("[agent] rang", "agent> ")
        self.leave()

    def test_an_early_ctrl_d_does_not_swallow_the_next_key(self):
        self.start()
        self.type("\0")  # What the terminal makes of it.
        self.leave()

    def test_ctrl_c_abandons_an_unfinished_plan(self):
        self.start()
        self.type("+!g <-\n")
        self.see(".....> ")
        self.type(CTRL_C)
        self.see("agent> ")
        self.type(":plans\n")
        self.see("none")
