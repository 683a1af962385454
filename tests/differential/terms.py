"""Terms and arithmetic whose values are ground and of a known kind."""

from model import Kind, Program, Scope, literal

ATOMS = ("red", "green", "blue", "amber")
STRINGS = ('"banana"', '"Nab"', '"a b"', '"an"', '"7"', '""')
FUNCTORS = ("f", "g", "pair", "~f")
TAGS = ("fresh", "seen", "weight(1)", "weight(2)")


def tags(program: Program, most: int = 2) -> list[str]:
    return program.random.sample(TAGS, program.random.randint(0, most))


def constant(program: Program, kind: Kind) -> str:
    """Draws from few values, so that queries and triggers often match."""
    match kind:
        case Kind.NUMBER:
            return str(program.random.randint(0, 4))
        case Kind.ATOM:
            return program.one_of(*ATOMS)
        case Kind.STRING:
            return program.one_of(*STRINGS)
        case _:
            return value(program, Scope(), kind, depth=1)


def plain(program: Program, scope: Scope, kind: Kind) -> str:
    """A variable or a constant."""
    variables = scope.variables(kind)
    if variables and program.chance(0.7):
        return program.one_of(*variables)
    return constant(program, kind)


def value(program: Program, scope: Scope, kind: Kind, depth: int = 2) -> str:
    if kind is Kind.NUMBER and depth > 0 and program.chance(0.5):
        return arithmetic(program, scope, depth - 1)
    if kind in (Kind.NUMBER, Kind.ATOM, Kind.STRING):
        return plain(program, scope, kind)
    if scope.variables(kind) and program.chance(0.5):
        return program.one_of(*scope.variables(kind))
    if kind is not Kind.TERM:
        return list_term(program, scope, kind, depth)
    if depth > 0 and program.chance(0.5):
        return structure(program, scope, depth)
    if program.chance(0.1):
        return program.one_of("'Two words'", "~red", "red[seen]", "[]", "2.5", "(-1)")
    simple = [Kind.NUMBER, Kind.ATOM, Kind.STRING] + ([Kind.LIST] if depth > 0 else [])
    return value(program, scope, program.random.choice(simple), depth - 1)


def structure(program: Program, scope: Scope, depth: int = 2) -> str:
    count = program.random.randint(1, 3)
    arguments = [value(program, scope, Kind.TERM, depth - 1) for _ in range(count)]
    annotations = tags(program) if program.chance(0.5) else []
    return literal(program.one_of(*FUNCTORS), arguments, annotations)


def list_term(program: Program, scope: Scope, kind: Kind, depth: int) -> str:
    element = Kind.NUMBER if kind is Kind.NUMBERS else Kind.TERM
    count = program.random.randint(0, 4)
    elements = ", ".join(value(program, scope, element, depth - 1) for _ in range(count))
    if elements and scope.variables(kind) and program.chance(0.3):
        return f"[{elements} | {program.one_of(*scope.variables(kind))}]"
    return f"[{elements}]"


def arithmetic(program: Program, scope: Scope, depth: int) -> str:
    """Leaves precedence to the parser. Divisors are constants, since Tenet treats NaN otherwise."""
    text = operand(program, scope, depth)
    for _ in range(program.random.randint(1, 3)):
        operator = program.one_of("+", "+", "-", "-", "*", "*", "mod", "/")
        if operator in ("+", "-"):
            text += f" {operator} {operand(program, scope, depth)}"
        else:
            text += f" {operator} {program.one_of('2', '2', '3', '4', '7', '2.5', '(-3)')}"
    return text


def operand(program: Program, scope: Scope, depth: int) -> str:
    if depth <= 0 or program.chance(0.5):
        return plain(program, scope, Kind.NUMBER)

    def number() -> str:
        return value(program, scope, Kind.NUMBER, depth)

    match program.random.randrange(9):
        case 0:
            # Jason's div clamps to 32 bits.
            return f"(({number()}) mod 1000 div {program.one_of('2', '3', '2.9', '(-4)')})"
        case 1:
            return f"math.{program.one_of('abs', 'floor', 'ceil', 'round')}({number()})"
        case 2:
            return f"math.{program.one_of('min', 'max')}({number()}, {number()})"
        case 3:
            return f"math.sqrt(math.abs({number()}))"
        case 4:
            return f"math.sum({plain(program, scope, Kind.NUMBERS)})"
        case 5:
            kind = program.random.choice([Kind.STRING, Kind.LIST, Kind.NUMBERS])
            return f".length({plain(program, scope, kind)})"
        case 6:
            return program.one_of("2 ** 3", "2 ** 3 ** 2", "2 ** (-2)", "1e7", "0.0001", ".1")
        case 7:
            return f"(-{plain(program, scope, Kind.NUMBER)})"
        case _:
            return f"({number()})"
