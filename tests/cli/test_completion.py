"""Completion: what the command offers, and Tab in real shells."""

import os
import pty
import re
import select
import subprocess
import time
from pathlib import Path

from workspace import PATIENCE_SECONDS, TENET, WorkspaceTest

SHELLS = {
    "bash": (["bash", "--norc", "-i"], "source <(tenet completion bash)"),
    "zsh": (["zsh", "-f", "-i"],
            "autoload compinit; compinit -D -u; source <(tenet completion zsh)"),
    "fish": (["fish", "--no-config", "-i"], "tenet completion fish | source"),
}


class CompletionTest(WorkspaceTest):
    def offered(self, *words):
        ran = self.tenet("--complete", *words)
        self.assertEqual(ran.stderr, "")
        names = [line.split("\t")[0] for line in ran.stdout.splitlines()]
        return "files" if ran.returncode == 1 else names

    def test_it_offers_every_command_and_option_in_the_help(self):
        pending = [[]]
        while pending:
            words = pending.pop()
            options, _, commands = self.tenet(*words, "--help").stdout.partition("Subcommands:")
            self.assertCountEqual(
                self.offered(*words, "--"), re.findall(r"^  (?:-\w,)?(--[\w-]+)", options, re.M))
            if names := re.findall(r"^  (\w+)", commands, re.M):
                self.assertEqual(self.offered(*words, ""), names)
                pending += [[*words, name] for name in names]

    def test_values(self):
        for words, expected in (
            (["run", "--clock", ""], ["real", "virtual"]),
            (["run", "a.asl", "--fresh", "--clock=v"], ["--clock=virtual"]),
            (["completion", "z"], ["zsh"]),
            (["run", ""], "files"),
            (["run", "--clock", "real", ""], "files"),
            (["run", "--trace", ""], "files"),
            (["why", ""], "files"),
            (["why", "trace.jsonl", ""], []),
            (["run", "--seed", ""], []),
            (["run", "--nonsense=", "--what="], []),
        ):
            with self.subTest(words):
                self.assertEqual(self.offered(*words), expected)

    def line_after_tabs(self, shell, keys):
        """Types the keys, and has the shell write down the line that they came to."""
        command, setup = SHELLS[shell]
        ours, theirs = pty.openpty()
        environment = {"PATH": f"{Path(TENET).parent}:{os.environ['PATH']}", "TERM": "vt100",
                       "HOME": str(self.folder)}
        process = subprocess.Popen(["setsid", "--ctty", *command], cwd=self.folder, env=environment,
                                   stdin=theirs, stdout=theirs, stderr=theirs)
        for step in (lambda: os.close(ours), lambda: os.close(theirs), process.wait, process.kill):
            self.addCleanup(step)

        def enter(text, result):
            os.write(ours, text.encode() + b"\r")
            path, shown = self.folder / f"{shell}.{result}", b""
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not (path.exists() and path.read_text()):
                self.assertLess(time.monotonic(), deadline, shown)
                if select.select([ours], [], [], 0.02)[0]:
                    shown += os.read(ours, 65536)
            return path.read_text().strip()

        enter(f"{setup}; echo yes >{shell}.ready", "ready")
        return enter(f"{keys}\x01echo \x05 >{shell}.line", "line")

    def test_tab_in_each_shell(self):
        self.write("orders.asl", "!go.")
        for shell in SHELLS:
            with self.subTest(shell):
                keys = "tenet ru\t--fre\t--clock=vi\t--environment \tor\t"
                self.assertEqual(
                    self.line_after_tabs(shell, keys),
                    "tenet run --fresh --clock=virtual --environment log orders.asl")
