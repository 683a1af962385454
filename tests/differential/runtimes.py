"""Runs generated programs on Jason and on Tenet, and collects the lines that they print."""

import os
import re
import signal
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from model import MARKER

TENET_TIMEOUT_SECONDS = 10
JASON_TIMEOUT_SECONDS = 120
# A program that loops for ever may print more than fits in memory.
OUTPUT_CHARACTERS_MAX = 50_000_000
PRINTED_LINE = re.compile(rf"^\[(\w+)\] ({re.escape(MARKER)}.*)$", re.MULTILINE)
RENAMED_VARIABLE = re.compile(r"(?<![A-Za-z0-9])_\d+")

# Jason never ends by itself, so there each agent reports when it has nothing left to do.
# That takes the default infrastructure: a thread pool does not raise the signal.
REPORT_IDLE = f"""
+jag_sleeping : not idle <- +idle; .print("{MARKER}idle"); .send(closer, achieve, count).
"""
CLOSER = "@count[atomic] +!count : busy(N) <- -+busy(N - 1); if (N == 1) { .stopMAS }.\n"


@dataclass
class Outcome:
    lines: list[str] = field(default_factory=list)
    # Why the run did not end properly, if it did not.
    trouble: str = ""


def run(command: list[str], folder: Path, timeout_seconds: int) -> tuple[int | None, str]:
    """Returns the exit status, None on a timeout, and everything that was written."""
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as output:
        process = subprocess.Popen(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
        try:
            status = process.wait(timeout_seconds)
        except subprocess.TimeoutExpired:
            status = None
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()
        output.seek(0)
        return status, output.read(OUTPUT_CHARACTERS_MAX)


def printed_lines(output: str, agents: list[str]) -> dict[str, Outcome]:
    outcomes = {agent: Outcome() for agent in agents}
    for agent, line in PRINTED_LINE.findall(output):
        outcomes[agent].lines.append(RENAMED_VARIABLE.sub("_N", line))
    return outcomes


def run_on_jason(jason: list[str], programs: dict[str, str]) -> dict[str, Outcome]:
    """Runs all the programs as the agents of one project, since Jason is slow to start."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for agent, text in programs.items():
            (folder / f"{agent}.asl").write_text(text + REPORT_IDLE)
        (folder / "closer.asl").write_text(f"busy({len(programs)}).\n{CLOSER}")
        agents = "; ".join(["closer", *programs])
        (folder / "batch.mas2j").write_text(
            f"MAS batch {{ agents: {agents}; }}\n"
        )
        status, output = run([*jason, "batch.mas2j"], folder, JASON_TIMEOUT_SECONDS)

    outcomes = printed_lines(output, list(programs))
    for outcome in outcomes.values():
        if outcome.lines[-1:] == [f"{MARKER}idle"]:
            outcome.lines.pop()
        else:
            outcome.trouble = "timed out" if status is None else f"exited early: {output[-300:]!r}"
    return outcomes


def run_on_tenet(tenet: str, agent: str, text: str) -> Outcome:
    """Gives the program a process of its own, so that a crash is pinned on it."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / f"{agent}.asl").write_text(text)
        command = [tenet, "run", "--clock", "virtual", f"{agent}.asl"]
        status, output = run(command, folder, TENET_TIMEOUT_SECONDS)

    outcome = printed_lines(output, [agent])[agent]
    if status is None:
        outcome.trouble = "timed out"
    # Status 1 only says that a goal failed unhandled, as many of these do.
    elif status not in (0, 1):
        outcome.trouble = f"exited with status {status}: {output[-300:]!r}"
    return outcome
