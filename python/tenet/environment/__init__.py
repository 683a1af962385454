"""The surroundings of a world's agents, with the meaning of Jason's `Environment`."""

import inspect
import itertools
import sys
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypeVar, overload

from tenet import _native
from tenet.actions import Action, Failure, Function, explain, handler_for, handler_for_all
from tenet.durations import Duration, microseconds
from tenet.terms import Literal, checked_text, literal_of

F = TypeVar("F", bound=Function)
E = TypeVar("E", bound="Environment")
Start = Callable[[Action, Awaitable[object], Callable[[Action, object], None]], None]

SURPLUS = ("queue", "fail", "ignore")


@overload
def action(target: F, /) -> F: ...
@overload
def action(target: str, /) -> Callable[[F], F]: ...


def action(target: Function | str, /) -> Any:
    """Makes a method of an environment the action with its name, or with the name given.

    It is called as the functions of `World.action` are.
    """
    def mark(method: Function) -> Function:
        setattr(method, "_tenet_action", target if isinstance(target, str) else method.__name__)
        return method
    return mark if isinstance(target, str) else mark(target)


class Environment:
    """Derive from it, and give it to `World.set_environment` or name it in `tenet.toml`.

    The world calls the methods that you override on the thread that runs it. The others may be
    called from any thread.
    """

    __native: _native.Environment
    __timers: dict[int, Callable[[], object]]
    __timer_ids: "itertools.count[int]"
    __world: _native.World | None
    __first_agents: frozenset[str] = frozenset()

    # Here rather than in `__init__`, which a subclass need not call.
    def __new__(cls: type[E], *args: object, **keywords: object) -> E:
        self = super().__new__(cls)
        self.__native = _native.Environment(issubclass(cls, SteppedEnvironment))
        self.__native.handlers = {}
        self.__timers = {}
        self.__timer_ids = itertools.count()
        self.__world = None
        return self

    def __init__(self) -> None:
        pass

    # To override.

    def start(self, *args: Any, **_: Any) -> None:
        """Before the agents' first step, with the arguments that the project gives the class."""

    def act(self, action: Action) -> Any:
        """Carries out an action that has no method of its own."""
        raise Failure(f"the environment has no action named {action.name}")

    def cancel(self, action: Action) -> None:
        """An unfinished action is no longer wanted, or has timed out."""

    def agents_changed(self) -> None:
        """The number of agents is no longer what it was."""

    def stop(self) -> None:
        """The agents have stopped, or the world is being closed."""

    # To call. Without `agent`, a percept is shared by all.

    def add_percept(self, percept: Literal | str, *args: object, agent: str | None = None) -> None:
        self.__native.add_percept(_whose(agent), self.__literal(percept, args))

    def remove_percepts(self, pattern: Literal | str, *args: object,
                        agent: str | None = None) -> None:
        """Removes all that match."""
        self.__native.remove_percepts(_whose(agent), self.__literal(pattern, args))

    def set_percepts(self, percepts: Iterable[Literal | str], *, agent: str | None = None) -> None:
        """Replaces the shared percepts, or one agent's own, in one change."""
        self.__native.set_percepts(_whose(agent), percepts)

    def clear_all_percepts(self) -> None:
        self.__native.clear_all_percepts()

    def finish(self, action: Action, result: object = None) -> None:
        """Ends an action whose method returned `LATER`, as if it had returned `result`."""
        self.__native.finish(action, result)

    def hold(self, action: Action) -> None:
        """Says that an unfinished action waits for the agents or the world's clock, and not for the
        outside. So the virtual clock may jump, and the world may become idle."""
        self.__native.hold(action)

    def after(self, delay: Duration, task: Callable[..., object], *args: object) -> None:
        """Calls `task(*args)` when this much has passed on the world's clock."""
        wait, timer = microseconds(delay), next(self.__timer_ids)
        self.__timers[timer] = lambda: task(*args)
        self.__native.after(wait, timer)

    def keep_alive(self, is_kept: bool = True) -> None:
        """For an environment that changes of its own accord: a run goes on when the agents idle."""
        self.__native.keep_alive(bool(is_kept))

    # Only for the world's thread, which the world checks.

    def agents(self) -> list[str]:
        return (self.__world or self.__native).agents()

    @property
    def elapsed(self) -> float:
        """Seconds on the world's clock."""
        return (self.__world or self.__native).elapsed() / 1e6

    def __literal(self, first: Literal | str, args: tuple[object, ...]) -> Literal | str:
        # In Java and C++ the agent comes first, and here that would make a percept of its name.
        if len(args) == 1 and first in self.__first_agents and isinstance(args[0], (str, Literal)):
            raise TypeError(f"{first} is an agent: pass it as agent={first!r}, or use a Literal")
        return literal_of(first, args)

    def __start(self, *args: object) -> None:
        self.__first_agents = frozenset(self.__native.agents())
        self.start(*args)

    def _set_pace(self, timeout: int, interval: int, surplus: int) -> None:
        if self.__world:
            self.__world.elapsed()  # Refuses another thread.
        self.__native.set_pace(timeout, interval, surplus)

    def _handlers(self, start: Start) -> dict[str, object]:
        marked = {member._tenet_action: name for kind in reversed(type(self).__mro__)
                  for name, member in vars(kind).items() if hasattr(member, "_tenet_action")}
        for name in ("start", "act", "cancel", "agents_changed", "stop", "end_step", "steps_for"):
            method = getattr(self, name, None)
            if name in marked.values():
                raise TypeError(f"{name}() is a method of every environment: for an action with "
                                f'that name, mark another method with @tenet.action("{name}")')
            if inspect.iscoroutinefunction(method) and name != "act":
                raise TypeError(f"{name}() cannot be async: only actions can")
        return {
            **{f"method {called}": handler_for(getattr(self, name))
               for called, name in marked.items()},
            "act": handler_for_all(self.act),
            "start": self.__start,
            "cancel_other": self.cancel,
            "agents_changed": self.agents_changed,
            "stop": self.stop,
            "timer": lambda timer: self.__timers.pop(timer)(),
            "await method": lambda begun, work: start(begun, work, self.__native.finish),
        }

    def _join(self, world: _native.World, start: Start) -> None:
        handlers = self._handlers(start)
        world.set_environment(self.__native)
        world.handlers.update(handlers)
        self.__native.handlers = world.handlers
        self.__world = world

    def serve(self) -> int:
        """Makes this program an environment that `tenet.toml` can name, until the world ends.

        Returns the exit status. What the program prints goes to standard error meanwhile.
        """
        from tenet.environment.background import Background
        background = Background()

        def cancel(action: Action) -> None:
            background.cancel(action)
            self.cancel(action)

        self.__native.handlers = {**self._handlers(background.start), "cancel": cancel,
                                  "explain": explain}
        sys.stdout = sys.stderr
        try:
            return self.__native.serve()
        finally:
            background.close()


class SteppedEnvironment(Environment):
    """An environment that goes in steps, as Jason's `TimeSteppedEnvironment` does.

    A step is taken once every agent has asked for an action, and they all learn their outcomes
    together. So its actions cannot be `async`, or end `LATER`.
    """

    def __init__(self, *, timeout: Duration = 0, interval: Duration = 0,
                 surplus: str = "fail") -> None:
        self.set_pace(timeout=timeout, interval=interval, surplus=surplus)

    def set_pace(self, *, timeout: Duration = 0, interval: Duration = 0,
                 surplus: str = "fail") -> None:
        """A step is taken after `timeout` although some agents have not acted (0: it waits for
        all), and no sooner than `interval` after the last. `surplus` is what becomes of an agent's
        second action in one step: "queue", "fail" or "ignore"."""
        if surplus not in SURPLUS:
            raise ValueError(f"surplus must be one of {SURPLUS}, not {surplus!r}")
        self._set_pace(microseconds(timeout), microseconds(interval), SURPLUS.index(surplus))

    def steps_for(self, action: Action) -> int:
        """How many steps the action takes. It is carried out in the last."""
        return 1

    def end_step(self, step: int) -> None:
        """After each step's actions, and before the agents learn the outcomes. The first is 1."""

    def _handlers(self, start: Start) -> dict[str, object]:
        def refuse(action: Action, work: object) -> None:
            if inspect.iscoroutine(work):
                work.close()
            raise Failure("an action of a stepped environment cannot be async")

        handlers = super()._handlers(start) | {"end_step": self.end_step, "await method": refuse}
        if type(self).steps_for is not SteppedEnvironment.steps_for:
            handlers["steps_for"] = self.steps_for
        return handlers


def _whose(agent: str | None) -> str | None:
    return None if agent is None else checked_text(agent, "an agent's name")
