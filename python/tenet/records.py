"""What a world takes and reports, as plain data."""

import enum
import os
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

from tenet.durations import Duration

PathName = str | os.PathLike[str]


class Diagnostic(NamedTuple):
    severity: str  # "error" or "warning".
    code: str  # Stable, for tools: "syntax", "goal-failed", "blocked", ...
    file: str  # Empty if it is about no place in particular.
    line: int
    column: int
    message: str
    help: str
    text: str  # All of it for a terminal, with the source line and a caret.

    def __str__(self) -> str:
        return self.text


class Error(Exception):
    """Bad source, or a call that cannot be carried out. The world stays as it was."""

    __module__ = "tenet"

    def __init__(self, message: str, diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics = list(diagnostics) or [
            Diagnostic("error", "usage", "", 0, 0, message, "", f"error: {message}\n")]


class Ending(enum.Enum):
    """Why a run ended."""

    STOPPED = 0  # By `.stopMAS`.
    IDLE = 1  # Nothing can happen again without input.
    TIME_UP = 2
    INTERRUPTED = 3  # By `World.interrupt`.


class Output(NamedTuple):
    """What `.print` and its kin wrote."""

    agent: str
    text: str
    formatted: str  # As the command writes it: "[agent] text\n".


class Transition(NamedTuple):
    """An entry of the trace."""

    seq: int
    time: float  # Milliseconds since the run began, as in a trace file.
    agent: str
    kind: str
    to: str
    subject: str
    reason: str
    causes: list[int]
    file: str
    line: int
    details: dict[str, str]


class Solution(dict[str, Any]):
    """One way in which a query holds: the value of each variable."""

    def __init__(self, values: Mapping[str, Any], text: str) -> None:
        super().__init__(values)
        self.text = text  # The query with the values filled in.


@dataclass(frozen=True)
class State:
    """Where a world is kept, so that it goes on after a restart."""

    location: PathName  # A SQLite file, or a postgresql:// URL.
    _: KW_ONLY
    fresh: bool = False  # Starts anew, and keeps what was there as a backup.
    sync: bool = True  # Without it, a commit may not survive a loss of power.
    unload_after: Duration = 300  # An agent that has been idle for so long leaves memory.
    trace_entries: int = 1_000_000
    trace_all: bool = False  # The trace has plain beliefs, goals and messages too.
