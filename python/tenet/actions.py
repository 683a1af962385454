"""What agents ask of Python, and how a function answers."""

import enum
import inspect
import sys
import traceback
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from tenet.durations import Duration, microseconds
from tenet.terms import Literal

Function = Callable[..., Any]


class Action(Literal):
    """A step such as `pick(cup)`, and who takes it.

    It equals the plain literal, but no other action, so it can be the key of a dict.
    """

    __slots__ = ("agent", "id", "_inputs")

    agent: str
    id: int  # Unique within the agent.

    def __init__(self) -> None:
        raise TypeError("only an agent makes an Action")

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Action):
            return (self.agent, self.id, self.name) == (other.agent, other.id, other.name)
        return super().__eq__(other)

    __hash__ = Literal.__hash__

    def __repr__(self) -> str:
        return f"<Action {self} of {self.agent}>"


class Failure(Exception):
    """Raise it to fail a step with just this message, and no traceback."""


class Later(enum.Enum):
    LATER = enum.auto()


LATER = Later.LATER
"""Return it from an action that you will `finish` yourself."""


class Outcome:
    """Return it from an action that has more to report than a value."""

    def __init__(self, value: object = None, *, result: Literal | str | None = None,
                 failure: str | None = None, yields: Iterable[Literal | str] = (),
                 takes: Duration = 0) -> None:
        self.value = value  # What the function would otherwise return.
        self.result = result  # Or else the whole action, with its variables filled in.
        self.failure = failure  # Or else why it failed.
        self.yields = yields  # The facts that a declared action reports.
        self.takes = takes  # The agent learns of it this much later, on the world's clock.

    @property
    def _microseconds(self) -> int:
        return microseconds(self.takes)


class Handler(NamedTuple):
    """A function and what it takes. native/callbacks.cpp reads the fields by position."""

    function: Function
    inputs: int
    takes_agent: bool
    takes_action: bool


def handler_for(function: Function) -> Handler:
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except ValueError:  # Some built-in functions do not say.
        return Handler(function, sys.maxsize, False, False)
    kinds = [each.kind for each in parameters]
    keywords = {each.name for each in parameters if each.kind is each.KEYWORD_ONLY}
    inputs = (sys.maxsize if inspect.Parameter.VAR_POSITIONAL in kinds
              else sum(kind <= inspect.Parameter.POSITIONAL_OR_KEYWORD for kind in kinds))
    return Handler(function, inputs, "agent" in keywords, "action" in keywords)


def handler_for_all(act: Callable[[Action], object]) -> Handler:
    return Handler(lambda *_, action: act(action), sys.maxsize, False, True)


def explain(error: BaseException) -> str:
    """The message of the step's failure: what went wrong, and then the traceback."""
    if isinstance(error, Failure):
        return str(error)
    summary = "".join(traceback.format_exception_only(type(error), error))
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__name__", "").startswith("tenet."):
        frames = frames.tb_next
    whole = "".join(traceback.format_exception(type(error), error, frames))
    text = (summary + whole.removesuffix(summary)).rstrip()
    return text.encode(errors="backslashreplace").decode()
