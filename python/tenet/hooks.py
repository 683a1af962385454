"""Replacing an agent's choices, as a subclass of Jason's `Agent` does."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tenet.actions import Function
from tenet.terms import Literal


class Event(NamedTuple):
    kind: str  # "+", "-", "+!", "-!", "+?", "-?", "^!" or "^?".
    literal: Literal


class ReadyIntention(NamedTuple):
    id: int
    origin: Event  # The event that began it.
    plan: Literal  # The label of the plan that it is running.


@dataclass
class Revision:
    """What is to change in the beliefs. Removals come first, and may hold variables."""

    removed: list[Literal] = field(default_factory=list)
    added: list[Literal] = field(default_factory=list)


class Dilemma(NamedTuple):
    """A running intention has a rival. Should the agent stop and think, or go on?"""

    current: str
    candidate: str
    current_utility: float
    candidate_utility: float
    is_outranked: bool
    actions: int
    has_changed: bool
    has_lapsed: bool
    has_better_option: bool
    thinking_ms: float
    thinking_cost: float
    pays: bool


class Verdict(NamedTuple):
    think: bool
    reason: str = ""  # For the trace.


Policy = Callable[[Dilemma], bool | Verdict]


def _choose(select: Function, choices: list[Any], *context: object) -> int:
    # A copy, which the hook is free to sort.
    chosen = select(*context, list(choices))
    if isinstance(chosen, int) and 0 <= chosen < len(choices):
        return chosen
    for position, choice in enumerate(choices):
        if choice is chosen:
            return position
    raise ValueError(f"a hook must return one of its choices or its position, not {chosen!r}")


def _selecting_event(select: Function) -> Function:
    return lambda agent, events: _choose(select, [Event(*each) for each in events], agent)


def _selecting_plan(select: Function) -> Function:
    return lambda agent, event, labels: _choose(select, labels, agent, Event(*event))


def _selecting_intention(select: Function) -> Function:
    return lambda agent, ready: _choose(
        select, [ReadyIntention(id, Event(*origin), plan) for id, origin, plan in ready], agent)


def _revising(revise: Function) -> Function:
    def call(agent: str, removed: list[Literal], added: list[Literal]) -> object:
        proposed = Revision(removed, added)
        revised = revise(agent, proposed) or proposed
        return revised.removed, revised.added
    return call


_ADAPTERS = {"select_event": _selecting_event, "select_plan": _selecting_plan,
             "select_intention": _selecting_intention, "revise_beliefs": _revising}


def adapted_hooks(holder: object, functions: dict[str, Function]) -> dict[str, Function]:
    """The methods of `holder` and the `functions`, each in the form that the world calls."""
    if isinstance(holder, type):
        raise TypeError(f"hooks are an object, not a class: pass {holder.__name__}()")
    methods = {name: getattr(holder, name) for name in _ADAPTERS if hasattr(holder, name)}
    if functions.keys() - _ADAPTERS.keys() or (holder is not None and not methods):
        raise TypeError(f"the hooks are {', '.join(_ADAPTERS)}")
    return {name: _ADAPTERS[name](hook) for name, hook in (methods | functions).items()}


def adapted_policy(policy: Policy) -> Function:
    def call(*fields: Any) -> Verdict:
        verdict = policy(Dilemma(*fields))
        think, reason = verdict if isinstance(verdict, tuple) else (verdict, "")
        return Verdict(bool(think), str(reason))
    return call
