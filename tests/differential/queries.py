"""Logical formulas. Each adds to the scope the variables that all its solutions bind."""

from actions import ENUMERATING, SUCCEEDING, TESTING, action
from model import Changes, Kind, Program, Relation, Scope, literal
from patterns import unification
from terms import TAGS, plain, value

JOINED_MAX = 3


def arguments_to_match(program: Program, scope: Scope, kinds: list[Kind]) -> list[str]:
    arguments = []
    for kind in kinds:
        if program.chance(0.65):
            arguments.append(program.bind(scope, kind))
        else:
            arguments.append("_" if program.chance(0.3) else plain(program, scope, kind))
    return arguments


def annotations_to_match(program: Program, scope: Scope, sources: list[str]) -> list[str]:
    match program.random.randrange(14):
        case 0:
            return [program.one_of(*TAGS)]
        case 1:
            return [f"weight({program.bind(scope, Kind.NUMBER)})"]
        case 2 | 3:
            return [f"source({program.bind(scope, Kind.ATOM)})"]
        case 4:
            return [f"source({program.one_of(*sources)})"]
        case 5:
            return [program.one_of(*TAGS), f"source({program.bind(scope, Kind.ATOM)})"]
        case _:
            return []


def can_read(scope: Scope, relation: Relation) -> bool:
    small = relation.joined <= max(1, JOINED_MAX - scope.joined)
    return not scope.drives_loop or (small and relation.changes is not Changes.BOTH)


def lookup(program: Program, scope: Scope) -> str:
    relation = program.random.choice([r for r in program.relations if can_read(scope, r)])
    scope.joined += relation.joined
    arguments = [value(program, scope, kind, 1) for kind in relation.columns[: relation.inputs]]
    arguments += arguments_to_match(program, scope, relation.columns[relation.inputs:])
    annotations = annotations_to_match(program, scope, relation.sources) if relation.sources else []
    return literal(relation.name, arguments, annotations)


def comparison(program: Program, scope: Scope) -> str:
    kind = program.random.choice([*scope.bound.values(), Kind.NUMBER, Kind.TERM])
    other = kind if program.chance(0.9) else Kind.TERM
    operator = program.one_of("<", "<=", ">", ">=", "==", "\\==", "\\==")
    return f"{plain(program, scope, kind)} {operator} {value(program, scope, other)}"


def assignment(program: Program, scope: Scope) -> str:
    kind = program.random.choice([Kind.NUMBER, Kind.NUMBER, *Kind])
    right = value(program, scope, kind, depth=3)
    return f"{program.bind(scope, kind)} = {right}"


def aggregate(program: Program, scope: Scope) -> str:
    """It always succeeds."""
    inner = scope.nested()
    formula = query(program, inner, depth=0)
    if program.chance(0.25):
        return f".count({formula}, {program.bind(scope, Kind.NUMBER)})"
    found = [name for name in inner.bound if name not in scope.bound] or ["red"]
    template = found[0] if program.chance(0.5) else literal("row", found)
    kind = Kind.NUMBERS if inner.bound.get(template) is Kind.NUMBER else Kind.LIST
    name = program.one_of(".findall", ".findall", ".setof")
    return f"{name}({template}, {formula}, {program.bind(scope, kind)})"


def generator(program: Program, scope: Scope) -> str:
    """It may have several solutions."""
    return lookup(program, scope) if program.chance(0.75) else action(program, scope, ENUMERATING)


def disjunction(program: Program, scope: Scope, depth: int) -> str:
    kind = program.random.choice(list(Kind))
    shared = program.new_name(kind.value)
    branches = []
    for _ in range(2):
        inner = scope.nested()
        condition = conjunct(program, inner, depth)
        branches.append(f"{condition} & {shared} = {plain(program, inner, kind)}")
    scope.bound[shared] = kind
    return f"({' | '.join(branches)})"


def conjunct(program: Program, scope: Scope, depth: int) -> str:
    match program.random.randrange(14 if depth > 0 else 10):
        case 0 | 1 | 2:
            return comparison(program, scope)
        case 3 | 4:
            return generator(program, scope)
        case 5:
            return f"not {lookup(program, scope.nested())}"
        case 6:
            return assignment(program, scope)
        case 7:
            return action(program, scope, TESTING)
        case 8:
            return action(program, scope, SUCCEEDING)
        case 9:
            return unification(program, scope)
        case 10:
            return f"not ({query(program, scope.nested(), depth - 1)})"
        case 11:
            return aggregate(program, scope)
        case _:
            return disjunction(program, scope, depth - 1)


def query(program: Program, scope: Scope, depth: int = 1) -> str:
    parts = [generator(program, scope) if program.chance(0.7) else conjunct(program, scope, depth)]
    for _ in range(program.random.choice([0, 0, 1, 1, 2])):
        parts.append(conjunct(program, scope, depth))
    return " & ".join(parts)
