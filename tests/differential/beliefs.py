"""A program's initial beliefs and rules."""

import re

from model import Changes, Kind, Program, Relation, Scope, literal
from queries import query
from terms import constant, plain, tags

COLUMN_KINDS = [Kind.NUMBER, Kind.NUMBER, Kind.ATOM, Kind.ATOM, Kind.STRING]
SOURCE_SETS = [["self"], ["self"], ["self"], ["ann"], ["self", "ann", "bob"]]
STEPPED = re.compile(r"\.range\((\w+)(?:, -?\d){3}\)")


def fact_annotations(program: Program, relation: Relation) -> list[str]:
    source = program.one_of(*relation.sources)
    implicit = source == "self" and program.chance(0.8)
    own_tags = tags(program) if program.chance(0.5) else []
    return own_tags + ([] if implicit else [f"source({source})"])


def add_facts(program: Program) -> list[Relation]:
    """Defines one predicate, and sometimes its strong negation."""
    name = program.new_name("fact")
    columns = program.kinds(0 if program.chance(0.2) else 1, 2, COLUMN_KINDS)
    names = [name, f"~{name}"] if program.chance(0.3) else [name]
    relations = [Relation(n, columns, sources=program.random.choice(SOURCE_SETS)) for n in names]
    # The first predicate is one that a loop can read.
    choices = [Changes.PREPEND, Changes.REMOVE] + [Changes.BOTH] * (4 if program.relations else 0)
    for relation in relations:
        relation.changes = program.random.choice(choices)
        for _ in range(program.random.randint(1, 4)):
            arguments = [constant(program, kind) for kind in columns]
            fact = literal(relation.name, arguments, fact_annotations(program, relation))
            program.clauses.append(f"{fact}.")
    program.relations += relations
    return relations


def add_rules(program: Program) -> None:
    """Defines a predicate in terms of earlier ones. Tenet differs on arithmetic in a head."""
    name = program.new_name(program.one_of("rule", "rule", "~rule"))
    columns = program.kinds(1, 2, [*COLUMN_KINDS, Kind.TERM])
    relation = Relation(name, columns, changes=program.random.choice(list(Changes)))
    for _ in range(program.random.randint(1, 3)):
        scope = Scope(drives_loop=relation.changes is not Changes.BOTH)
        body = f" :- {query(program, scope)}" if program.chance(0.85) else ""
        # A caller may bind these through the head, and Jason then ignores the step of .range.
        for variable in STEPPED.findall(body):
            scope.bound.pop(variable, None)
        head = literal(name, [head_argument(program, scope, kind) for kind in columns])
        program.clauses.append(f"{head}{body}.")
        relation.joined = max(relation.joined, scope.joined)
    program.relations.append(relation)


def head_argument(program: Program, scope: Scope, kind: Kind) -> str:
    if kind is not Kind.TERM:
        return plain(program, scope, kind)
    return literal("f", [plain(program, scope, program.random.choice(COLUMN_KINDS))])


def add_recursive_rules(program: Program) -> None:
    """Recursion follows a list, or links that only lead upwards."""
    name = program.new_name("walk")
    match program.random.randrange(3):
        case 0:
            for _ in range(4):
                low, high = sorted(program.random.sample(range(5), 2))
                program.clauses.append(f"{name}_link({low}, {high}).")
            relation = Relation(name, [Kind.NUMBER, Kind.NUMBER])
            rules = [
                f"{name}(X, Y) :- {name}_link(X, Y).",
                f"{name}(X, Z) :- {name}_link(X, Y) & {name}(Y, Z).",
            ]
        case 1:
            relation = Relation(name, [Kind.LIST, Kind.LIST, Kind.LIST], inputs=1)
            rules = [f"{name}(L, [], L).", f"{name}([H | T], [H | A], B) :- {name}(T, A, B)."]
        case _:
            relation = Relation(name, [Kind.NUMBERS, Kind.NUMBER], inputs=1)
            fold = program.one_of("H + M", "H - M * 2", "math.max(H, M)")
            rules = [f"{name}([], 0).", f"{name}([H | T], N) :- {name}(T, M) & N = {fold}."]
    program.random.shuffle(rules)
    program.clauses += rules
    program.relations.append(relation)
