"""Plan bodies. Each step is on its own line, so that code_line tells them apart."""

import re
from collections.abc import Callable
from textwrap import indent

from actions import ENUMERATING, SUCCEEDING, TESTING, action
from beliefs import fact_annotations
from model import (
    MARKER, Changes, Effect, Failures, Goal, Hazard, Kind, Program, Relation, Scope, literal,
)
from patterns import unification
from queries import aggregate, arguments_to_match, assignment, comparison, generator, lookup, query
from terms import plain, tags, value

NESTING_MAX = 2
ROUNDS_PER_LOOP = 4
RECURSION_MAX = 3
# A `for` sees the beliefs appended under it, so all appends draw on this one allowance.
APPEND_ALLOWANCE = "appends_left"
RELATION = re.compile(r" (?:[<>]=?|\\?==|=|=\.\.) ")
# Functions, arithmetic, and a negated variable.
MISREPORTED = re.compile(r"math\.|\.length\(|\(-\d| ([-+/]|\*+|mod) |~[A-Z]")

Steps = list[str]


def print_step(program: Program, shown: list[str]) -> str:
    spaced = [part for term in shown for part in ('" "', term)]
    return literal(".print", [f'"{program.new_name(MARKER)}"', *spaced])


def braced(steps: Steps) -> str:
    return "{\n" + indent(";\n".join(steps), "   ") + "\n}"


class BodyWriter:
    """Writes the steps of one plan within a budget, and records their effect."""

    def __init__(self, program: Program, failures: Failures, budget: int) -> None:
        self.program = program
        self.failures = failures
        self.budget = budget
        self.effect = Effect()
        self.nesting = 0
        self.repeats = 1
        self.avoided = Hazard.NONE

    def steps(self, scope: Scope, fewest: int, most: int) -> Steps:
        steps: Steps = []
        for _ in range(self.program.random.randint(fewest, most)):
            before = scope.nested()
            steps += self.any_step(scope)
            self.effect.cost += self.repeats
            news = [name for name in scope.bound if name not in before.bound]
            news += scope.doubtful[len(before.doubtful):][:3]
            if news and self.program.chance(0.85):
                steps.append(print_step(self.program, news))
        return steps

    def any_step(self, scope: Scope) -> Steps:
        nests = self.nesting < NESTING_MAX and self.effect.cost < self.budget
        weights: dict[Callable[[Scope], Steps], float] = {
            self.show: 4,
            self.compute: 4,
            self.call: 5,
            self.spawn: 0.7,
            self.change_belief: 4,
            self.test: 0 if self.failures is Failures.NONE else 1.5,
            self.conditional: 2 * nests,
            self.for_loop: 1.3 * nests,
            self.while_loop: 0.4 * nests,
        }
        (write,) = self.program.random.choices(list(weights), list(weights.values()))
        return write(scope) or self.show(scope)

    def can_afford(self, effect: Effect) -> bool:
        within_budget = self.effect.cost + effect.cost * self.repeats <= self.budget
        return effect.cost == 0 or within_budget

    def can_wait_for(self, effect: Effect) -> bool:
        allowed = self.failures is Failures.ANY or not effect.can_fail
        return allowed and self.can_afford(effect) and not effect.hazards & self.avoided

    def wait_for(self, effect: Effect) -> None:
        self.effect.cost += effect.cost * self.repeats
        self.effect.can_fail |= effect.can_fail
        self.effect.hazards |= effect.escaping()

    def show(self, scope: Scope) -> Steps:
        kinds = self.program.kinds(0, 3, [*scope.bound.values(), Kind.NUMBER, Kind.TERM])
        return [print_step(self.program, [value(self.program, scope, kind) for kind in kinds])]

    def compute(self, scope: Scope) -> Steps:
        match self.program.random.randrange(3):
            case 0:
                return [assignment(self.program, scope)]
            case 1:
                return [aggregate(self.program, scope)]
            case _:
                return [action(self.program, scope, SUCCEEDING)]

    def test(self, scope: Scope) -> Steps:
        program = self.program
        self.effect.can_fail = True
        match program.random.randrange(12):
            case 0:
                reason = program.one_of("", "(error(custom))", '(error_msg("no"), weight(2))')
                return [f".fail{reason}"]
            case 1 if self.failures is Failures.ANY:
                self.effect.hazards |= Hazard.MISSING_PLAN
                return [f"!unplanned({value(program, scope, Kind.TERM)})"]
            case 2:
                return [self.relation(scope, comparison)]
            case 3 | 4:
                return [action(program, scope, TESTING + ENUMERATING)]
            case 5 | 6 | 7:
                return [self.relation(scope, unification)]
            case 8:
                # With anything but a lookup first, Jason leaks bindings into code(Formula).
                formula = f"{lookup(program, scope)} & {query(program, scope)}"
                if MISREPORTED.search(formula):
                    self.effect.hazards |= Hazard.WRONG_CODE
                return [f"?({formula})"]
        return [f"?{lookup(program, scope)}"]

    def relation(self, scope: Scope, write: Callable[[Program, Scope], str]) -> str:
        known = set(scope.bound)
        text = write(self.program, scope)
        operands = RELATION.split(text)
        if known.intersection(operands) or text.startswith("["):
            self.effect.hazards |= Hazard.WRONG_LINE
        return text

    def goal_literal(self, scope: Scope, goal: Goal) -> str:
        program = self.program
        arguments = [value(program, scope, kind) for kind in goal.inputs]
        if goal.recursive:
            arguments[0] = str(program.random.randint(0, RECURSION_MAX))
        arguments += [program.bind(scope, kind) for kind in goal.outputs]
        annotations = tags(program) if program.chance(0.3) else []
        if program.chance(0.1):
            annotations.append("source(ann)")
        return literal(goal.name, arguments, annotations)

    def call(self, scope: Scope) -> Steps:
        goals = [goal for goal in self.program.goals if self.can_wait_for(goal.effect)]
        return self.call_goal(scope, self.program.random.choice(goals)) if goals else []

    def call_goal(self, scope: Scope, goal: Goal) -> Steps:
        self.wait_for(goal.effect)
        text = self.goal_literal(scope, goal)
        # Jason loses the caller if a goal held in a variable has a handler but no applicable plan.
        if goal.always_applicable and self.program.chance(0.1):
            variable = self.program.new_name("G")
            return [f"{variable} = {text}", goal.operator + variable]
        return [goal.operator + text]

    def spawn(self, scope: Scope) -> Steps:
        # When the handler of an intention's root goal fails, Jason runs it again for ever.
        goals = [
            goal
            for goal in self.program.goals
            if goal.operator == "!" and not goal.handler_can_fail and self.can_afford(goal.effect)
        ]
        if not goals:
            return []
        goal = self.program.random.choice(goals)
        self.effect.cost += goal.effect.cost * self.repeats
        return [f"!!{self.goal_literal(scope.nested(), goal)}"]

    def change_belief(self, scope: Scope) -> Steps:
        relations = [r for r in self.program.changeable if self.can_wait_for(r.effect)]
        if not relations:
            return []
        relation = self.program.random.choice(relations)
        self.wait_for(relation.effect)
        if relation.changes is not Changes.PREPEND and self.program.chance(0.4):
            return self.remove_belief(scope, relation)
        return self.add_belief(scope, relation)

    def add_belief(self, scope: Scope, relation: Relation) -> Steps:
        program = self.program
        arguments = [plain(program, scope, kind) for kind in relation.columns]
        for index, kind in enumerate(relation.columns):
            if kind is Kind.NUMBER and program.chance(0.5):
                arguments[index] = f"({value(program, scope, kind)}) mod 5"
        replaceable = relation.changes is Changes.BOTH and relation.sources == ["self"]
        if replaceable and program.chance(0.4):
            return [f"-+{literal(relation.name, arguments)}"]
        fact = literal(relation.name, arguments, fact_annotations(program, relation))
        if relation.changes is Changes.REMOVE or program.chance(0.15):
            left = program.new_name("N")
            append = [f"-+{APPEND_ALLOWANCE}({left} - 1)", f"+>{fact}"]
            return [f"if ({APPEND_ALLOWANCE}({left}) & {left} > 0) {braced(append)}"]
        return [program.one_of("+", "+", "+", "+<", "++") + fact]

    def remove_belief(self, scope: Scope, relation: Relation) -> Steps:
        program = self.program
        inner = scope.nested()
        arguments = arguments_to_match(program, inner, relation.columns)
        # Tenet differs on taking away one source of several.
        if len(relation.sources) > 1 or program.chance(0.15):
            return [f".abolish({literal(relation.name, arguments)})"]
        scope.doubt(inner)
        fact = literal(relation.name, arguments, fact_annotations(program, relation))
        return [program.one_of("-", "-", "-", "--") + fact]

    def block(self, scope: Scope, shown: list[str], repeats: int) -> Steps:
        self.nesting += 1
        self.repeats *= repeats
        steps = [print_step(self.program, shown)] if self.program.chance(0.7) else []
        steps += self.steps(scope, 0 if steps else 1, 2)
        self.repeats //= repeats
        self.nesting -= 1
        return steps

    def conditional(self, scope: Scope) -> Steps:
        keywords = ["if"] + ["elif"] * self.program.random.choice([0, 0, 1, 2])
        keywords += ["else"] * self.program.chance(0.6)
        parts = []
        for keyword in keywords:
            inner = scope.nested()
            condition = "" if keyword == "else" else f" ({query(self.program, inner)})"
            # A failed condition leaks its bindings in Jason, so only the block's are shown later.
            tested = [name for name in inner.bound if name not in scope.bound]
            parts.append(f"{keyword}{condition} {braced(self.block(inner, tested, repeats=1))}")
            scope.doubt(Scope({n: kind for n, kind in inner.bound.items() if n not in tested}))
        return [" ".join(parts)]

    def for_loop(self, scope: Scope) -> Steps:
        inner = scope.nested()
        inner.drives_loop, inner.joined = True, 0
        if self.repeats == 1 and self.program.chance(0.3):
            formula = query(self.program, inner)
        else:
            formula = generator(self.program, inner)
        inner.drives_loop = False
        found = [name for name in inner.bound if name not in scope.bound]
        body = self.block(inner, found, ROUNDS_PER_LOOP)
        if self.program.chance(0.2):
            scope.doubt(inner)
        return [f"for ({formula}) {braced(body)}"]

    def while_loop(self, scope: Scope) -> Steps:
        counter = self.program.new_name("round")
        inner = scope.nested()
        count = self.program.bind(inner, Kind.NUMBER)
        rounds = self.program.random.randrange(ROUNDS_PER_LOOP)
        body = self.block(inner, [count], ROUNDS_PER_LOOP) + [f"-+{counter}({count} + 1)"]
        condition = f"{counter}({count}) & {count} < {rounds}"
        return [f"-+{counter}(0)", f"while ({condition}) {braced(body)}"]
