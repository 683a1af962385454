"""Artifacts whose operations are Python."""

import inspect
from typing import Any, NoReturn

from tenet import _native
from tenet.actions import Function, Handler, explain, handler_for
from tenet.durations import Duration, microseconds
from tenet.terms import Atom, Literal


class Artifact:
    """Derive from it, and give the class to `World.define_artifact`, or name it in `tenet.toml`.

    Each public method is an operation. It gets as many of the step's arguments as it has
    positional parameters, and what it returns is unified with the rest. `init` gets the arguments
    that the artifact is made with, and `dispose` is called at its end.

    The world keeps the facts, and stores and copies them. It knows nothing of other attributes.
    """

    id: str  # As in "/main/shop/till".
    agent: Atom  # The caller of the present operation.
    facts: list[Literal]  # Oldest first.
    takes: Duration  # The caller goes on this much later, on the world's clock.
    _signals: list[Literal]

    # In these, a name such as "own::stock" is of a private fact, and any other of a property.

    def get(self, name: str) -> Any:
        """The value of the latest fact with this name, or a tuple if it has none or several."""
        for fact in reversed(self.facts):
            if _is_named(fact, name):
                return fact.args[0] if len(fact.args) == 1 else fact.args
        raise KeyError(name)

    def has(self, name: str) -> bool:
        return any(_is_named(fact, name) for fact in self.facts)

    def add(self, name: str, *values: object) -> None:
        namespace, _, functor = name.rpartition("::")
        self.facts.append(Literal(functor, *values, namespace=namespace))

    def set(self, name: str, *values: object) -> None:
        """Replaces all the facts with this name."""
        self.remove(name)
        self.add(name, *values)

    def remove(self, name: str) -> None:
        self.facts = [fact for fact in self.facts if not _is_named(fact, name)]

    def signal(self, name: str, *values: object, to: str | None = None) -> None:
        """To every observer, or to one."""
        audience = [] if to is None else [Literal("to", Atom(to))]
        self._signals.append(Literal(name, *values, annotations=audience))

    def refuse(self, message: str, reason: object = None) -> NoReturn:
        """Fails the caller's step, and takes back the operation's changes to the facts."""
        raise _Ended(Literal("refused", str(message), *([] if reason is None else [reason])))

    def wait(self) -> NoReturn:
        """Takes back its changes, and calls the operation again once the facts have changed."""
        raise _Ended(Literal("waits"))


class _Ended(BaseException):
    """It passes an operation's own `except Exception`."""


def _is_named(fact: Literal, name: str) -> bool:
    namespace, _, functor = name.rpartition("::")
    return (fact.namespace, fact.name, fact.negated) == (namespace, functor, False)


class Instances:
    """The artifacts of one class. native/artifacts.cpp calls `handler`, and reads what it gives."""

    def __init__(self, kind: type[Artifact]) -> None:
        if not (isinstance(kind, type) and issubclass(kind, Artifact)):
            raise TypeError("expected a subclass of tenet.Artifact")
        self._kind = kind
        self._alive: dict[str, Artifact] = {}
        self.operations = [name for name, _ in inspect.getmembers(kind, inspect.isfunction)
                           if not name.startswith("_") and not hasattr(Artifact, name)]
        # They tell when to make and drop an object.
        self.operations += {"init", "dispose"} - set(self.operations)
        self.operations.sort()
        self.handler: Handler = handler_for(self._perform)

    def _perform(self, name: str, artifact_id: str, arguments: list[Any], facts: list[Any], *,
                 agent: str) -> Literal:
        if name == "init" or artifact_id not in self._alive:
            self._alive[artifact_id] = self._kind()
        artifact = self._alive.pop(artifact_id) if name == "dispose" else self._alive[artifact_id]
        artifact.id, artifact.agent, artifact.takes = artifact_id, Atom(agent), 0
        artifact.facts = [each if isinstance(each, Literal) else Literal(each) for each in facts]
        artifact._signals = []
        try:
            results = _call(getattr(artifact, name, lambda: None), name, list(arguments))
            ending = Literal("done", results, artifact.facts, microseconds(artifact.takes))
        except _Ended as ended:
            ending = ended.args[0]
        return Literal("reply", artifact._signals, ending)

    def serve(self) -> int:
        """Makes this program a class that `tenet.toml` can name. Returns the exit status."""
        handlers = {"artifact": self.handler, "explain": explain}
        return _native.serve_artifact(self.operations, handlers)


def _call(method: Function, name: str, arguments: list[Any]) -> list[Any]:
    """The arguments, with what the method returns in place of those that it does not take."""
    inputs = min(handler_for(method).inputs, len(arguments))
    result = method(*arguments[:inputs])
    wanted = len(arguments) - inputs
    if wanted == 0:
        return arguments
    outputs = [] if result is None else [result] if wanted == 1 else list(result)
    if len(outputs) != wanted:
        raise TypeError(f"{name} takes {inputs} and returns {len(outputs)} values, "
                        f"but was called with {len(arguments)}")
    return arguments[:inputs] + outputs
