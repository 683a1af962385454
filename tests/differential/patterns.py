"""Unifications that take a term apart, or put one together."""

from model import Kind, Program, Scope, literal
from terms import ATOMS, FUNCTORS, TAGS, constant, plain, structure, tags, value


def matching_pair(program: Program, before: Scope, scope: Scope, depth: int) -> tuple[str, str]:
    """Two terms that usually unify. The variables that this would bind are added to scope."""
    if depth == 0 or program.chance(0.3):
        kind = program.random.choice(list(Kind))
        known = value(program, before, kind, depth=1)
        if program.chance(0.65):
            variable = program.bind(scope, kind)
            return (variable, known) if program.chance(0.7) else (known, variable)
        return program.one_of("_", "_", known, known, known, constant(program, kind)), known

    count = program.random.randint(1, 3)
    pairs = [matching_pair(program, before, scope, depth - 1) for _ in range(count)]
    left, right = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    if program.chance(0.35):
        right += [constant(program, Kind.ATOM) for _ in range(program.random.randint(0, 2))]
        return f"[{', '.join(left)} | {program.bind(scope, Kind.LIST)}]", f"[{', '.join(right)}]"
    functor, offered = program.one_of(*FUNCTORS), tags(program, 3)
    wanted = offered[:1] if program.chance(0.8) else tags(program)
    return literal(functor, left, wanted), literal(functor, right, offered)


def unification(program: Program, scope: Scope) -> str:
    """It may fail. If not, it binds the variables that it adds to scope."""
    before = scope.nested()
    tag = program.one_of(*TAGS)
    annotated = literal("f", [plain(program, before, Kind.ATOM)], program.random.sample(TAGS, 3))
    match program.random.randrange(10):
        case 0:
            return f"f(_)[{tag} | {program.bind(scope, Kind.LIST)}] = {annotated}"
        case 1:
            return f"{program.bind(scope, Kind.TERM)}[{tag}] = {annotated}"
        case 2:
            return f"f(_)[weight({program.bind(scope, Kind.NUMBER)})] = {annotated}"
        case 3:
            # This one never fails, because Jason drops the ~ from code(Formula).
            return f"~{program.bind(scope, Kind.TERM)} = ~{annotated}"
        case 4:
            return f"{structure(program, before)} =.. {program.bind(scope, Kind.LIST)}"
        case 5:
            arguments = value(program, before, Kind.LIST)
            parts = f"[{program.one_of(*ATOMS)}, {arguments}, [{', '.join(tags(program))}]]"
            return f"{program.bind(scope, Kind.TERM)} =.. {parts}"
        case _:
            return " = ".join(matching_pair(program, before, scope, depth=2))
