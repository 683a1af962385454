#!/usr/bin/env python3
"""Prints the single-agent AgentSpeak program that a seed stands for.

The program ends, and prints the same marked lines on every run. It avoids what Tenet does
differently from Jason on purpose, and Jason's accidents; comments say so where that happens.
"""

import argparse
from random import Random

from beliefs import add_facts, add_recursive_rules, add_rules
from bodies import APPEND_ALLOWANCE
from model import Program, Relation
from plans import add_belief_plans, add_goal, add_initial_goal, add_ticker


def generate(seed: int) -> str:
    program = Program(Random(seed), [f"// Generated from seed {seed}.", f"{APPEND_ALLOWANCE}(12)."])
    between = program.random.randint

    awaiting_plans: list[Relation] = []
    for _ in range(between(2, 4)):
        for relation in add_facts(program):
            (awaiting_plans if program.chance(0.5) else program.changeable).append(relation)
    if program.chance(0.5):
        add_recursive_rules(program)
    for _ in range(between(0, 2)):
        add_rules(program)

    for _ in range(between(2, 5)):
        add_goal(program)
        if awaiting_plans and program.chance(0.7):
            add_belief_plans(program, awaiting_plans.pop())
    for relation in awaiting_plans:
        add_belief_plans(program, relation)

    for _ in range(between(1, 3)):
        add_initial_goal(program)
    if program.chance(0.5):
        add_ticker(program)
    return "\n".join(program.clauses) + "\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    print(generate(parser.parse_args().seed), end="")
