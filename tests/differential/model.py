"""What the generator knows about the program that it is writing.

Programs are typed, so that arithmetic never meets an atom, and layered: a plan may set off only
plans that were written before it, which is why every program ends.
"""

from dataclasses import dataclass, field
from enum import Enum, Flag, auto
from random import Random

# Begins every line that a program prints, to tell it from the runtime's warnings.
MARKER = ">>"


class Kind(Enum):
    """The type of a ground value. Its variables are named after it."""

    NUMBER = "N"
    ATOM = "A"
    STRING = "S"
    NUMBERS = "Ns"
    LIST = "L"
    TERM = "T"


class Failures(Enum):
    """The ways in which a plan body is allowed to fail."""

    NONE = auto()
    OWN_STEPS = auto()
    ANY = auto()


class Changes(Enum):
    """How a predicate's facts may change, besides being appended.

    When the fact that a `for` has fetched ahead is removed, Jason may start again from the front,
    and then loops for ever over prepended facts. So no `for` reads a predicate that allows both.
    """

    PREPEND = auto()
    REMOVE = auto()
    BOTH = auto()


class Hazard(Flag):
    """What some code may do that sets off one of Jason's accidents, unless other code avoids it."""

    NONE = 0
    # Inside an atomic plan, a goal with no plan lets another intention take one step.
    MISSING_PLAN = auto()
    # The handler of such a failure is inside the atomic plan too.
    ATOMIC_FAILURE = auto()
    # A failed relation reports the line where the value of its operand was written, and
    # with a list on its left perhaps no line at all.
    WRONG_LINE = auto()
    # A failed formula is reported with only some of its functions evaluated, and ~X as X.
    WRONG_CODE = auto()


@dataclass
class Scope:
    """The variables in sight at one point of a plan or rule."""

    bound: dict[str, Kind] = field(default_factory=dict)
    # These may or may not have a value, so they are only ever printed.
    doubtful: list[str] = field(default_factory=list)
    # Beliefs may change between the solutions of a query written here.
    drives_loop: bool = False
    # How many tables of facts that query has joined: its solutions grow as this power.
    joined: int = 0

    def nested(self) -> "Scope":
        return Scope(dict(self.bound), list(self.doubtful), self.drives_loop, self.joined)

    def doubt(self, inner: "Scope") -> None:
        self.doubtful += [name for name in inner.bound if name not in self.bound]

    def variables(self, kind: Kind) -> list[str]:
        return [name for name, own_kind in self.bound.items() if own_kind is kind]


@dataclass
class Effect:
    """What running some code may bring about."""

    # A rough count of steps, by which programs are kept short.
    cost: int = 0
    can_fail: bool = False
    hazards: Hazard = Hazard.NONE

    def escaping(self) -> Hazard:
        """The hazards that a caller shares."""
        return self.hazards if self.can_fail else self.hazards & Hazard.MISSING_PLAN


@dataclass
class Relation:
    """A predicate that can be queried."""

    name: str
    columns: list[Kind]
    # How many leading columns a query must supply.
    inputs: int = 0
    # Those that its facts may have; a predicate defined by rules has none.
    sources: list[str] = field(default_factory=list)
    changes: Changes = Changes.PREPEND
    joined: int = 1
    # Of the plans that a change to it triggers.
    effect: Effect = field(default_factory=Effect)


@dataclass
class Goal:
    operator: str
    name: str
    inputs: list[Kind]
    outputs: list[Kind]
    effect: Effect = field(default_factory=Effect)
    # Its first input counts down to 0.
    recursive: bool = False
    always_applicable: bool = True
    wants_handlers: bool = False
    handler_can_fail: bool = False


@dataclass
class Program:
    random: Random
    clauses: list[str] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    changeable: list[Relation] = field(default_factory=list)
    goals: list[Goal] = field(default_factory=list)
    # The predicates, without their ~, whose plans must not fail, and those whose plans may.
    infallible: set[str] = field(default_factory=set)
    fallible: set[str] = field(default_factory=set)
    names_made: int = 0

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def one_of(self, *texts: str) -> str:
        return self.random.choice(texts)

    def new_name(self, stem: str) -> str:
        """Never reusing a variable hides the bindings that Jason leaks out of queries."""
        self.names_made += 1
        return f"{stem}{self.names_made}"

    def bind(self, scope: Scope, kind: Kind) -> str:
        name = self.new_name(kind.value)
        scope.bound[name] = kind
        return name

    def kinds(self, fewest: int, most: int, among: list[Kind]) -> list[Kind]:
        return self.random.choices(among, k=self.random.randint(fewest, most))


def literal(name: str, arguments: list[str], annotations: list[str] | None = None) -> str:
    text = f"{name}({', '.join(arguments)})" if arguments else name
    return f"{text}[{', '.join(annotations)}]" if annotations else text
