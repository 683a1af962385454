"""Checks a plan against a PDDL domain and problem, by applying its steps to a set of atoms.

It shares nothing with the planner, and is written to be plain rather than quick.
"""

import re
from collections.abc import Iterator
from typing import Any

Expression = Any  # A word, or a tuple of expressions.


class Invalid(Exception):
    pass


def parse(text: str) -> Expression:
    lists: list[list[Expression]] = [[]]
    for token in re.findall(r"[()]|\??[^\s()?\ufeff]+", re.sub(r";.*", "", text.lower())):
        if token == "(":
            lists.append([])
        else:
            item = tuple(lists.pop()) if token == ")" else token
            lists[-1].append(item)
    return tuple(lists[0])


def typed(items: Expression) -> Iterator[tuple[str, set[str]]]:
    names: list[str] = []
    rest = iter(items)
    for item in rest:
        if item != "-":
            names.append(item)
            continue
        kind = next(rest)
        yield from ((name, {kind} if isinstance(kind, str) else set(kind[1:])) for name in names)
        names = []
    yield from ((name, {"object"}) for name in names)


def conjuncts(formula: Expression) -> list[Expression]:
    if formula[:1] == ("and",):
        return [part for operand in formula[1:] for part in conjuncts(operand)]
    return [formula] if formula else []


def filled(expression: Expression, values: dict[str, str]) -> Expression:
    if isinstance(expression, str):
        return values.get(expression, expression)
    return tuple(filled(part, values) for part in expression)


def holds(literal: Expression, state: frozenset[Expression]) -> bool:
    if literal[0] == "not":
        return not holds(literal[1], state)
    return bool(literal[1] == literal[2]) if literal[0] == "=" else literal in state


class Problem:
    def __init__(self, domain: str, problem: str) -> None:
        sections = parse(domain)[0][2:] + parse(problem)[0][2:]

        def section(*names: str) -> list[Expression]:
            return [each[1:] for each in sections if each[0] in names]

        self.parents: dict[str, set[str]] = {}
        self.objects: dict[str, set[str]] = {}
        for table, names in (self.parents, [":types"]), (self.objects, [":constants", ":objects"]):
            for name, kinds in (pair for items in section(*names) for pair in typed(items)):
                table.setdefault(name, set()).update(kinds)
        self.actions = {each[0]: dict(zip(each[1::2], each[2::2])) for each in section(":action")}
        facts = section(":init")[0]
        self.initial = frozenset(fact for fact in facts if fact[0] != "=")
        self.values = {fact[1]: fact[2] for fact in facts if fact[0] == "="}
        self.goal = conjuncts(section(":goal")[0][0])
        self.has_metric = bool(section(":metric"))

    def fits(self, name: str, wanted: set[str]) -> bool:
        kinds = self.objects[name] | {"object"} if name in self.objects else set()
        while more := set().union(*(self.parents.get(kind, ()) for kind in kinds)) - kinds:
            kinds |= more
        return bool(kinds & wanted)

    def apply(self, step: Expression,
              state: frozenset[Expression]) -> tuple[frozenset[Expression], float]:
        """The state after a step, and its cost."""
        if step[0] not in self.actions:
            raise Invalid(f"{step} is no action")
        action = self.actions[step[0]]
        parameters = list(typed(action.get(":parameters", ())))
        if len(parameters) != len(step) - 1 or not all(
                self.fits(name, kinds) for name, (_, kinds) in zip(step[1:], parameters)):
            raise Invalid(f"{step} has wrong arguments")
        values = {parameter: name for name, (parameter, _) in zip(step[1:], parameters)}
        for literal in conjuncts(filled(action.get(":precondition", ()), values)):
            if not holds(literal, state):
                raise Invalid(f"{step} needs {literal}")
        effects = conjuncts(filled(action.get(":effect", ()), values))
        amounts = [each[2] for each in effects if each[0] == "increase"]
        cost = sum(float(self.values.get(each, each)) for each in amounts) if self.has_metric else 1
        deleted = {each[1] for each in effects if each[0] == "not"}
        added = {each for each in effects if each[0] not in ("not", "increase")}
        return (state - deleted) | added, cost

    def is_goal(self, state: frozenset[Expression]) -> bool:
        return all(holds(literal, state) for literal in self.goal)

    def cost_of(self, plan: str) -> float:
        """Raises `Invalid` unless the plan reaches the goal."""
        state, total = self.initial, 0.0
        for step in parse(plan):
            state, cost = self.apply(step, state)
            total += cost
        if not self.is_goal(state):
            raise Invalid("the goal is not reached")
        return total
