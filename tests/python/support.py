"""What the tests of the Python package share."""

import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path
from typing import Any

import tenet

ROOT = Path(__file__).resolve().parents[2]


class WorldTest(unittest.TestCase):
    """Has a world on the virtual clock, whose output and diagnostics it keeps."""

    def setUp(self) -> None:
        self.lines: list[str] = []
        self.problems: list[tenet.Diagnostic] = []
        self.world = self.new_world(virtual_clock=True)
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def new_world(self, **options: Any) -> tenet.World:
        world = self.enterContext(tenet.World(**options))
        world.on_output(lambda output: self.lines.append(output.text))
        world.on_diagnostic(self.problems.append)
        return world

    def add_body(self, body: str, rest: str = "") -> None:
        self.world.add_agent("bob", f"""
            {rest}
            !go.
            +!go <- {body}.
            -!go[error_msg(Why)] <- .print("failed: ", Why).""")

    def play(self, body: str, rest: str = "") -> list[str]:
        self.add_body(body, rest)
        self.assertEqual(self.world.run(), tenet.Ending.IDLE)
        return self.lines

    def write(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(textwrap.dedent(text))
        return self.folder / name


def run_python(source: str, folder: Path | None = None) -> "subprocess.CompletedProcess[str]":
    return subprocess.run([sys.executable, "-X", "dev", "-c", textwrap.dedent(source)], cwd=folder,
                          capture_output=True, text=True, timeout=60)
