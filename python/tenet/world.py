"""A world of agents inside a Python program."""

import atexit
import os
import sys
import time
import weakref
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NoReturn, TypeVar, overload

from tenet import _native
from tenet.actions import Action, Function, handler_for, handler_for_all
from tenet.artifact import Artifact, Instances
from tenet.durations import Duration, microseconds
from tenet.environment import Environment
from tenet.hooks import Policy, adapted_hooks, adapted_policy
from tenet.portrait import Portrait, portrait_from
from tenet.records import (Diagnostic, Ending, Error, Output, PathName, Solution, State,
                           Transition)
from tenet.running import Driver
from tenet.terms import Literal, checked_text, literal_of

F = TypeVar("F", bound=Function)
Cancel = Callable[[Action], object]
Snapshot = _native.Snapshot


class World:
    """Agents, and the Python functions that they can call.

    One thread at a time may use a world and its copies; only `finish`, `post` and `interrupt` may
    come from others. Separate worlds are independent.
    """

    _is_closed = True  # Until it has been made.

    def __init__(self, *, virtual_clock: bool = False, seed: int | None = None,
                 state: State | PathName | None = None, config: PathName | None = None,
                 offline: bool = False, paths: Mapping[str, PathName] | None = None,
                 threads: int = 0, shuffle_schedule: bool = False,
                 agent_memory_bytes: int = 512 << 20, query_inferences: int = 10**9) -> None:
        self._adopt(_native.World({
            "virtual_clock": bool(virtual_clock),
            "seed": None if seed is None else _whole(seed, "seed", 0, 64),
            "state": None if state is None else _state_options(state),
            "config": None if config is None else os.fsencode(config),
            "offline": bool(offline),
            "paths": {name: os.fsencode(path) for name, path in (paths or {}).items()},
            "threads": _whole(threads, "threads", 0, 16),
            "shuffle_schedule": bool(shuffle_schedule),
            "agent_memory_bytes": _whole(agent_memory_bytes, "agent_memory_bytes", 1, 62),
            "query_inferences": _whole(query_inferences, "query_inferences", 1, 62),
        }), {})

    def _adopt(self, native: _native.World, inherited: dict[str, Any]) -> None:
        driver = self._driver = Driver(native)
        posted: deque[Callable[[], object]] = deque()
        handlers = self._handlers = native.handlers = dict(inherited)

        def cancel(action: Action) -> None:
            if driver.coroutines:
                driver.coroutines.cancel(action)
            if tell := handlers.get(f"cancel {action.name}", handlers.get("cancel_other")):
                tell(action)

        handlers.update({
            "output": handlers.get("own output", driver.print_output),
            "diagnostic": handlers.get("own diagnostic", driver.print_diagnostic),
            "task": lambda: posted.popleft()() if posted else None,
            "await": driver.start, "explain": driver.explain, "cancel": cancel})
        self._native = native
        self._posted = posted
        self._is_closed = False
        _open_worlds.add(self)

    def _open(self) -> _native.World:
        if self._is_closed:
            raise Error("the world has been closed")
        if self._driver.is_pausing:  # A task is about to give it something to do.
            self._native.ring_bell()
        return self._native

    # Agents.

    def load(self, *paths: PathName) -> None:
        """Adds the agents of a project, a folder that holds one, or `.asl` files."""
        if not paths:
            raise TypeError("load() needs a path")
        os.environ.setdefault("TENET_PYTHON", sys.executable)
        self._open().load([os.fsencode(path) for path in paths])

    def add_agent(self, name: str, source: str) -> None:
        """Adds an agent from AgentSpeak text."""
        self._open().add_agents(_name(name), checked_text(source, "the source"), None)

    def add_agents(self, name: str, source: str, count: int) -> None:
        """Adds as many agents with one program, named `name1` and so on."""
        self._open().add_agents(_name(name), checked_text(source, "the source"),
                                _whole(count, "count", 0, 32))

    def agents(self) -> list[str]:
        return self._native.agents()

    # Beliefs and goals. Each takes a `Literal`, AgentSpeak text, or a name and its arguments.

    def add_belief(self, agent: str, belief: Literal | str, *args: object) -> None:
        """It has `source(percept)` unless it names a source."""
        self._open().add_belief(_name(agent), literal_of(belief, args))

    @overload
    def add_beliefs(self, agent: str, beliefs: Iterable[Literal | str]) -> None: ...

    @overload
    def add_beliefs(self, agent: str, beliefs: str, rows: Iterable[object]) -> None: ...

    def add_beliefs(self, agent: str, beliefs: Iterable[Literal | str],
                    rows: Iterable[object] | None = None) -> None:
        """Adds many at once: literals, or one with the given name for each row of values."""
        if rows is None:
            self._open().add_beliefs(_name(agent), None, beliefs)
        elif isinstance(beliefs, str):
            self._open().add_beliefs(_name(agent), beliefs, rows)
        else:
            raise TypeError("rows can follow only a name")

    def remove_belief(self, agent: str, pattern: Literal | str, *args: object) -> None:
        self._open().remove_belief(_name(agent), literal_of(pattern, args))

    def add_goal(self, agent: str, goal: Literal | str, *args: object) -> None:
        self._open().add_goal(_name(agent), literal_of(goal, args))

    def query(self, agent: str, formula: str) -> list[Solution]:
        """The values of the formula's variables, for each way in which it holds."""
        solutions = self._native.query(_name(agent), checked_text(formula, "the formula"))
        return [Solution(*each) for each in solutions]

    def find(self, agent: str, pattern: Literal | str, *args: object) -> list[Literal]:
        """The pattern as each matching belief or rule fills it in. `ANY` matches anything."""
        return self._native.find(_name(agent), literal_of(pattern, args))

    def portrait(self, agent: str) -> Portrait:
        """The agent's beliefs, desires and intentions."""
        return portrait_from(agent, *self._native.portrait(_name(agent)))

    # What agents can call.

    @overload
    def action(self, target: F, /, *, cancel: Cancel | None = None) -> F: ...

    @overload
    def action(self, target: str | None = None, /, *,
               cancel: Cancel | None = None) -> Callable[[F], F]: ...

    def action(self, target: Function | str | None = None, /, *,
               cancel: Cancel | None = None) -> Any:
        """Makes a `def` or `async def` the action with its name, or with the name given.

        It gets as many of the step's arguments as it has positional parameters, and what it returns
        is unified with the rest. Keyword-only parameters `agent` and `action` are filled in.
        """
        def define(name: str, function: Function) -> None:
            handler = handler_for(function)
            self._open().define_action(name)
            self._handlers.update({f"action {name}": handler, f"cancel {name}": cancel})
        return _decorating(target, define)

    @overload
    def internal_action(self, target: F, /) -> F: ...
    @overload
    def internal_action(self, target: str | None = None, /) -> Callable[[F], F]: ...

    def internal_action(self, target: Function | str | None = None, /) -> Any:
        """Makes a function the internal action `.name`, or the one named, such as "geo.distance".

        It is called as an action is, but within the step, and a generator gives a solution with
        each `yield`. Define it before loading what calls it.
        """
        def define(name: str, function: Function) -> None:
            handler = handler_for(function)
            self._open().define_internal_action(name)
            self._handlers[f"internal {name}"] = handler
        return _decorating(target, define, prefix=".")

    @overload
    def function(self, target: F, /) -> F: ...
    @overload
    def function(self, target: str | None = None, /) -> Callable[[F], F]: ...

    def function(self, target: Function | str | None = None, /) -> Any:
        """Makes a function that returns a number usable in arithmetic, as `.name(...)` or under
        the name given. Define it before loading what calls it."""
        def define(name: str, function: Function) -> None:
            self._open().define_function(name)
            self._handlers[f"function {name}"] = function
        return _decorating(target, define, prefix=".")

    def on_action(self, act: F, *, cancel: Cancel | None = None) -> F:
        """Hands `act` each `Action` that has no function of its own."""
        handler = handler_for_all(_callable(act))
        self._open().define_other_actions()
        self._handlers.update({"act": handler, "cancel_other": cancel})
        return act

    def finish(self, action: Action, result: object = None) -> None:
        """Ends an action whose function returned `LATER`, as if it had returned `result`."""
        self._open().finish(action, result)

    def set_environment(self, environment: Environment) -> None:
        """It gets the actions that have no function, and stands in for any class that a project
        names. Set it before loading."""
        if not isinstance(environment, Environment):
            raise TypeError("expected an instance of a subclass of tenet.Environment")
        environment._join(self._open(), self._driver.start)

    def define_artifact(self, name: str, kind: type[Artifact]) -> None:
        """The class of artifacts that a project or `makeArtifact` has this name for, with or
        without its package. Define it before loading."""
        instances = Instances(kind)
        self._open().define_artifact(_name(name), instances.operations)
        self._handlers[f"artifact {name}"] = instances.handler

    def set_hooks(self, agent: str, hooks: object = None, **functions: Function) -> None:
        """Replaces choices of the agent: `select_event`, `select_plan`, `select_intention` and
        `revise_beliefs`, given as methods of `hooks` or by keyword."""
        self._set_hooks(self._open().set_hooks, "agent", agent, adapted_hooks(hooks, functions))

    def define_agent_class(self, name: str, hooks: object = None, **functions: Function) -> None:
        """The hooks of the agents that a project gives this `agentClass`. Define it first."""
        self._set_hooks(self._open().define_agent_class, "class", name,
                        adapted_hooks(hooks, functions))

    def _set_hooks(self, define: Function, kind: str, name: str, hooks: dict[str, Any]) -> None:
        prefix = f"{kind} {name} "
        define(_name(name), prefix, hooks)
        self._handlers.update({prefix + key: hook for key, hook in hooks.items()})

    def reconsider(self, agent: str, policy: str | Policy) -> None:
        """Sets when the agent thinks: by the name of a policy, or a function of a `Dilemma`."""
        if isinstance(policy, str):
            self._open().name_policy(_name(agent), policy)
        else:
            self._handlers[f"policy {agent}"] = adapted_policy(_callable(policy))
            self._open().define_policy(_name(agent))

    # What agents report. Each of these can be used as a decorator.

    def on_output(self, handler: F) -> F:
        """Takes each `Output` that would go to `sys.stdout`."""
        _callable(handler)
        self._handlers["output"] = self._handlers["own output"] = (
            lambda *fields: handler(Output(*fields)))
        return handler

    def on_diagnostic(self, handler: F) -> F:
        """Takes each `Diagnostic` that would go to `sys.stderr`, such as a goal's failure."""
        self._handlers["diagnostic"] = self._handlers["own diagnostic"] = _callable(handler)
        return handler

    def on_trace(self, handler: F) -> F:
        """Takes each `Transition` of the trace. Set it before loading."""
        _callable(handler)
        self._open().trace()
        self._handlers["trace"] = lambda *fields: handler(Transition(*fields))
        return handler

    # Running.

    def run(self, limit: Duration | None = None) -> Ending:
        """Runs until the agents stop or idle, or for `limit` on the world's clock."""
        self._open()
        return self._driver.run(limit)

    async def run_async(self, limit: Duration | None = None) -> Ending:
        """As `run`, but shares the thread with the other tasks of the running event loop."""
        self._open()
        return await self._driver.run_async(limit)

    def step(self) -> bool:
        """Runs one round without sleeping. False if there is nothing to do now."""
        self._open()
        return self._driver.step()

    def interrupt(self) -> None:
        """Makes the run return soon."""
        self._driver.interrupt()

    def post(self, task: Callable[..., object], *args: object) -> None:
        """Calls `task(*args)` between two rounds, on the thread that runs the world."""
        native = self._open()
        _callable(task)
        self._posted.append(lambda: task(*args))
        native.post()

    def keep_alive(self, is_kept: bool = True) -> None:
        """Whether a run waits for input when the agents are idle, rather than return."""
        self._open().keep_alive(bool(is_kept))

    def advance(self, duration: Duration) -> None:
        """Moves the virtual clock on."""
        self._open().advance(microseconds(duration))

    def blocked(self) -> list[Diagnostic]:
        """The intentions that wait for something, for use once the world is idle."""
        return self._native.blocked()

    @property
    def elapsed(self) -> float:
        """Seconds on the world's clock."""
        return self._native.elapsed() / 1e6

    @property
    def seed(self) -> int:
        return self._native.seed()

    @property
    def has_drawn_random_numbers(self) -> bool:
        return self._native.has_drawn_random_numbers()

    @property
    def exit_status(self) -> int:
        """What `.stopMAS` was given; or 1 if idle after a goal failed unhandled; or 0."""
        return self._native.exit_status()

    @property
    def last_exception(self) -> BaseException | None:
        """The latest exception that became a failure, as for `pdb.post_mortem`."""
        return self._driver.last_exception

    # Copies.

    def snapshot(self) -> Snapshot:
        """The agents, their percepts, the clock and the unfinished actions."""
        return self._open().snapshot()

    def restore(self, snapshot: Snapshot) -> None:
        """Goes back to a snapshot of this world or of a copy of it."""
        if not isinstance(snapshot, Snapshot):
            raise TypeError(f"expected a Snapshot, not {type(snapshot).__name__}")
        with self._driver:
            self._open().restore(snapshot)

    def copy(self) -> "World":
        """A world that goes on exactly as this one would, with the same functions."""
        if self._driver.coroutines and self._driver.coroutines.tasks:
            raise Error("a world cannot be copied while async actions are in progress")
        other = World.__new__(World)
        other._adopt(self._open().copy(), self._handlers)
        other._posted.extend(self._posted)
        return other

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "World":
        return self.copy()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a World cannot be pickled: give it a `state` to keep it")

    # The end.

    def close(self, grace: Duration = 0) -> None:
        """Stops the environment and the services, and closes the store after giving the actions in
        flight `grace` to finish. Afterwards the world can be read, but not changed or run."""
        if self._is_closed:
            return
        end = time.monotonic() + microseconds(grace) / 1e6
        coroutines = self._driver.coroutines
        with self._driver:
            try:
                if coroutines and grace:
                    coroutines.wait(end - time.monotonic())
                self._native.close(microseconds(max(0, end - time.monotonic())))
            finally:
                self._is_closed = True
                if coroutines:
                    coroutines.close()

    def __enter__(self) -> "World":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __del__(self) -> None:
        # It cannot be closed while a copy is in use on another thread, and will be destroyed then.
        if not self._is_closed and self._native.is_free():
            self.close()

    def __repr__(self) -> str:
        state = "closed" if self._is_closed else "running" if self._driver.is_running else "open"
        return f"<tenet.World, {state}>"


_open_worlds: "weakref.WeakSet[World]" = weakref.WeakSet()


@atexit.register
def _close_worlds() -> None:
    """Stops the runs of daemon threads, and closes worlds while their handlers still work."""
    worlds = list(_open_worlds)
    for world in worlds:
        if world._driver.is_running:
            world.interrupt()
    end = time.monotonic() + 1
    for world in worlds:
        while not world._native.is_free() and time.monotonic() < end:
            time.sleep(0.001)
        if world._native.is_free() and not world._driver.is_running:
            world.close()


def _name(name: str) -> str:
    return checked_text(name, "a name")


def _callable(function: F) -> F:
    if not callable(function):
        raise TypeError(f"expected a function, not {type(function).__name__}")
    return function


def _whole(number: int, what: str, least: int, bits: int) -> int:
    if not hasattr(number, "__index__") or not least <= number < 2**bits:
        raise ValueError(f"{what} must be a whole number from {least} to 2**{bits} - 1: {number!r}")
    return int(number)


def _state_options(given: State | PathName) -> dict[str, object]:
    state = given if isinstance(given, State) else State(given)
    return {"location": os.fsencode(state.location), "fresh": bool(state.fresh),
            "sync": bool(state.sync), "unload_after": microseconds(state.unload_after),
            "trace_entries": _whole(state.trace_entries, "trace_entries", 0, 63),
            "trace_all": bool(state.trace_all)}


def _decorating(target: Function | str | None, define: Callable[[str, Function], None],
                prefix: str = "") -> Any:
    """Serves `@decorator`, `@decorator()` and `@decorator("name")`."""
    def decorate(function: Function) -> Function:
        own_name = getattr(_callable(function), "__name__", "")
        if not isinstance(target, str) and not own_name.isidentifier():
            raise TypeError("this function has no name of its own, so give it one")
        define(target if isinstance(target, str) else prefix + own_name, function)
        return function
    return decorate if target is None or isinstance(target, str) else decorate(target)
