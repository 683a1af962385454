"""AgentSpeak's terms as Python values. The conversions themselves are in native/terms.cpp."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NoReturn

from tenet import _native


class Atom(str):
    """A name, such as `kitchen`. It is a `str` to Python, and stays an atom to an agent."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"Atom({super().__repr__()})"


@dataclass(frozen=True, slots=True)
class Variable:
    """An unbound variable. Within one literal, those with the same number are the same."""

    number: int = -1

    def __repr__(self) -> str:
        return "ANY" if self.number < 0 else f"Variable({self.number})"


ANY = Variable()
"""The variable `_`, which matches anything."""


@dataclass(frozen=True, slots=True)
class Quoted:
    """A term that has no other form here, as AgentSpeak: a plan, a formula or an open list."""

    source: str

    def __str__(self) -> str:
        return self.source


class Literal:
    """A belief, goal or structure. `Literal("at", 1, 2)` is `at(1, 2)`.

    Neither the name nor an argument is ever read as AgentSpeak; `parse` does that.
    """

    __slots__ = ("name", "args", "annotations", "negated", "namespace")
    __match_args__ = ("name", "args")

    name: str
    args: tuple[Any, ...]
    annotations: tuple[Any, ...]
    negated: bool
    namespace: str

    def __init__(self, name: str, *args: object, annotations: Iterable[object] = (),
                 negated: bool = False, namespace: str = "") -> None:
        if not isinstance(name, str) or not isinstance(namespace, str):
            raise TypeError("the name and the namespace of a literal must be str")
        if isinstance(annotations, str):
            raise TypeError("annotations are several terms, not one str: put it in a list")
        _set(self, "name", name)
        _set(self, "args", args)
        _set(self, "annotations", tuple(annotations))
        _set(self, "negated", bool(negated))
        _set(self, "namespace", namespace)

    def annotation(self, name: str) -> Any:
        """The first annotation with this name, or None."""
        named = (each for each in self.annotations if getattr(each, "name", each) == name)
        return next(named, None)

    def without_annotations(self) -> "Literal":
        return Literal(self.name, *self.args, negated=self.negated, namespace=self.namespace)

    def _key(self) -> object:
        if not (self.args or self.annotations or self.negated or self.namespace):
            return self.name  # It is an atom.
        return (self.name, _frozen(self.args), frozenset(map(_frozen, self.annotations)),
                self.negated, self.namespace)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Literal):
            return self._key() == other._key()
        if isinstance(other, str):
            return self._key() == other
        return NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a literal cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a literal cannot be changed")

    def __setstate__(self, state: tuple[None, dict[str, object]]) -> None:
        for field, value in state[1].items():
            _set(self, field, value)

    def __str__(self) -> str:
        return _native.text(self)

    def __repr__(self) -> str:
        options = {"annotations": list(self.annotations), "negated": self.negated,
                   "namespace": self.namespace}
        parts = [*map(repr, (self.name, *self.args)),
                 *(f"{name}={value!r}" for name, value in options.items() if value)]
        return f"Literal({', '.join(parts)})"


_set = object.__setattr__


def _frozen(value: object) -> object:
    return tuple(map(_frozen, value)) if isinstance(value, (list, tuple)) else value


def parse(source: str) -> Any:
    """Reads one term of AgentSpeak. Raises `Error` if it is none."""
    return _native.parse(checked_text(source, "the source"))


def unparse(value: object) -> str:
    """Writes a value as AgentSpeak that `parse` reads back."""
    return _native.text(value)


def literal_of(first: Literal | str, args: tuple[object, ...]) -> Literal | str:
    """For the calls that take a literal, its text, or its name and then its arguments."""
    if not args:
        return first
    if not isinstance(first, str) or not first.isidentifier():
        raise TypeError(f"arguments can follow only a plain name, not {first!r}: use a Literal")
    return Literal(first, *args)


def checked_text(value: str, what: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{what} must be a str, not {type(value).__name__}")
    return value
