"""Plans for goals, for their failures and for belief changes."""

from dataclasses import replace
from functools import reduce
from operator import or_
from textwrap import indent

from bodies import RECURSION_MAX, BodyWriter, Steps, braced, print_step
from model import Effect, Failures, Goal, Hazard, Kind, Program, Relation, Scope, literal
from queries import annotations_to_match, arguments_to_match, query
from terms import constant, value

PLAN_BUDGET = 40
TASK_BUDGET = 120
PARAMETER_KINDS = [Kind.NUMBER, Kind.NUMBER, *Kind]
SELECTIVE_ANNOTATIONS = (
    "error(ia_failed)",
    "error(test_goal_failed)",
    "error(constraint_failed)",
    "error(no_applicable)",
    # Only a message that the program gave: each runtime words its own.
    'error_msg("no")',
)


def add_plan(program: Program, trigger: str, context: str, steps: Steps, effect: Effect) -> None:
    label = ""
    if program.chance(0.12):
        atomic = program.chance(0.7) and Hazard.MISSING_PLAN not in effect.hazards
        label = f"@{program.new_name('plan')}{'[atomic]' * atomic}\n"
        if atomic and effect.can_fail:
            effect.hazards |= Hazard.ATOMIC_FAILURE
    context = f" : {context}" if context else ""
    body = "\n   <- " + indent(";\n".join(steps), " " * 6).lstrip() if steps else ""
    program.clauses.append(f"{label}{trigger}{context}{body}.")


def either(effects: list[Effect]) -> Effect:
    hazards = reduce(or_, (e.hazards for e in effects))
    return Effect(max(e.cost for e in effects) + 1, any(e.can_fail for e in effects), hazards)


def add_belief_plans(program: Program, relation: Relation) -> None:
    # Jason skips the outer handlers when the plan for a change fails and a -b plan exists,
    # be it for b or for ~b.
    name = relation.name.removeprefix("~")
    signs = program.random.choice(["+", "++"] + ["+-", "++-", "-"] * (name not in program.fallible))
    if "-" in signs:
        program.infallible.add(name)
    failures = Failures.NONE if name in program.infallible else Failures.ANY
    effects = []
    for sign in signs:
        scope = Scope()
        arguments = arguments_to_match(program, scope, relation.columns)
        annotations = annotations_to_match(program, scope, relation.sources)
        context = query(program, scope) if program.chance(0.25) else ""
        writer = BodyWriter(program, failures, PLAN_BUDGET // 2)
        steps = [print_step(program, list(scope.bound))] + writer.steps(scope, 0, 2)
        trigger = sign + literal(relation.name, arguments, annotations)
        add_plan(program, trigger, context, steps, writer.effect)
        effects.append(writer.effect)
    relation.effect = either(effects)
    if relation.effect.can_fail:
        program.fallible.add(name)
    program.changeable.append(relation)


def add_goal_plan(program: Program, goal: Goal, failures: Failures, catch_all: bool) -> Effect:
    scope = Scope()
    if catch_all:
        arguments, annotations, context = [program.bind(scope, k) for k in goal.inputs], [], ""
    else:
        arguments = arguments_to_match(program, scope, goal.inputs)
        annotations = annotations_to_match(program, scope, ["self", "ann"])
        context = query(program, scope) if program.chance(0.7) else ""
    writer = BodyWriter(program, failures, PLAN_BUDGET)
    steps = [print_step(program, list(scope.bound))] if program.chance(0.8) else []
    steps += writer.steps(scope, 0, 4)
    for kind in goal.outputs:
        # After a handler, Jason leaves unbound an output that the failed plan's trigger had bound.
        if not goal.wants_handlers and program.chance(0.4):
            arguments.append(head_constant(program, kind))
        else:
            arguments.append(program.new_name("Out"))
            steps.append(f"{arguments[-1]} = {value(program, scope, kind)}")
    trigger = f"+{goal.operator}{literal(goal.name, arguments, annotations)}"
    add_plan(program, trigger, context, steps, writer.effect)
    return writer.effect


def head_constant(program: Program, kind: Kind) -> str:
    """Holds no arithmetic, which a trigger would not evaluate."""
    compounds = {Kind.NUMBERS: "[2, 1]", Kind.LIST: "[red]", Kind.TERM: "f(0)"}
    return compounds.get(kind) or constant(program, kind)


def add_recursive_plans(program: Program, goal: Goal, failures: Failures) -> Effect:
    """The goal takes a counter and an accumulator, and gives a result."""
    kind = goal.outputs[0]
    scope = Scope()
    count, carried = program.bind(scope, Kind.NUMBER), program.bind(scope, kind)
    writer = BodyWriter(program, failures, PLAN_BUDGET // 2)
    steps = [print_step(program, [count, carried])] + writer.steps(scope, 0, 2)
    descend = f"!{goal.name}({count} - 1, {value(program, scope, kind)}, "
    trigger = f"+!{goal.name}({count}, {carried}, Out)"
    style = program.one_of("tail call", "tail call in if", "nested")
    if style == "tail call in if":
        again, stop = braced([descend + "Out)"]), braced([f"Out = {carried}"])
        steps.append(f"if ({count} > 0) {again} else {stop}")
        add_plan(program, trigger, "", steps, writer.effect)
    else:
        if style == "tail call":
            steps.append(descend + "Out)")
        else:
            steps.append(f"{descend}{program.bind(scope, kind)})")
            steps += writer.steps(scope, 0, 1) + [f"Out = {value(program, scope, kind)}"]
        add_plan(program, trigger, f"{count} > 0", steps, writer.effect)
        add_plan(program, f"+!{goal.name}(0, Result, Result)", "", [], Effect())
    return replace(writer.effect, cost=(writer.effect.cost + 2) * RECURSION_MAX)


def add_handler(program: Program, goal: Goal, failures: Failures, catch_all: bool) -> Effect:
    scope = Scope()
    arguments = [program.bind(scope, kind) for kind in goal.inputs]
    arguments += [head_constant(program, kind) for kind in goal.outputs]
    shown = {"Error": "error", "Code": "code", "Line": "code_line"}
    shown = {variable: name for variable, name in shown.items() if program.chance(0.7)}
    for variable, hazard in (("Code", Hazard.WRONG_CODE), ("Line", Hazard.WRONG_LINE)):
        if hazard in goal.effect.hazards:
            shown.pop(variable, None)
    annotations, context = [], ""
    if not catch_all and program.chance(0.3):
        context = query(program, scope)
    elif not catch_all:
        annotations.append(program.one_of(*SELECTIVE_ANNOTATIONS))
    annotations += [f"{name}({variable})" for variable, name in shown.items()]
    writer = BodyWriter(program, failures, PLAN_BUDGET // 2)
    if Hazard.ATOMIC_FAILURE in goal.effect.hazards:
        writer.avoided = Hazard.MISSING_PLAN
    steps = [print_step(program, [*scope.bound, *shown])] + writer.steps(scope, 0, 2)
    if failures is not Failures.NONE and program.chance(0.5):
        steps += writer.test(scope)
    trigger = f"-{goal.operator}{literal(goal.name, arguments, annotations)}"
    add_plan(program, trigger, context, steps, writer.effect)
    return writer.effect


def add_handlers(program: Program, goal: Goal, failures: Failures) -> None:
    catch_alls = [False] * program.chance(0.4) + [True]
    if program.chance(0.05):
        catch_alls = [False]
    handling = either([add_handler(program, goal, failures, every) for every in catch_alls])
    goal.handler_can_fail = handling.can_fail
    hazards = handling.hazards | goal.effect.hazards & (Hazard.MISSING_PLAN | Hazard.ATOMIC_FAILURE)
    goal.effect = Effect(goal.effect.cost + handling.cost, handling.can_fail, hazards)


def add_goal(program: Program) -> None:
    name = program.new_name(program.one_of("goal", "goal", "goal", "~goal"))
    failures = Failures.ANY if program.chance(0.7) else Failures.NONE
    handled = failures is Failures.ANY and program.chance(0.7)
    if program.chance(0.25):
        kind = program.random.choice([Kind.NUMBER, Kind.NUMBERS, Kind.TERM])
        goal = Goal("!", name, [Kind.NUMBER, kind], [kind], recursive=True, wants_handlers=handled)
        goal.effect = add_recursive_plans(program, goal, failures)
    else:
        inputs, outputs = program.kinds(0, 2, PARAMETER_KINDS), program.kinds(0, 2, PARAMETER_KINDS)
        operator = program.one_of("!", "!", "!", "?")
        goal = Goal(operator, name, inputs, outputs, wants_handlers=handled)
        goal.always_applicable = program.chance(0.8)
        catch_alls = [False] * program.random.randint(0, 2) + [goal.always_applicable]
        goal.effect = either([add_goal_plan(program, goal, failures, c) for c in catch_alls])
        if not goal.always_applicable:
            goal.effect.can_fail = True
            goal.effect.hazards |= Hazard.MISSING_PLAN

    # Jason finds its way out of a handler by looking for the failed goal's frame, and a goal with
    # no applicable plan has none: it loses the caller after -?g, and after a -!g that fails.
    # It also runs a handler again for ever when a subgoal of that handler fails.
    if goal.effect.can_fail and goal.wants_handlers:
        if goal.always_applicable and program.chance(0.4):
            add_handlers(program, goal, Failures.OWN_STEPS)
        elif goal.always_applicable or goal.operator == "!":
            add_handlers(program, goal, Failures.NONE)
    program.goals.append(goal)


def add_task(program: Program) -> Goal:
    """A goal that exercises the others and contains their failures, so that its caller goes on."""
    task = Goal("!", program.new_name("task"), [], [])
    scope = Scope()
    writer = BodyWriter(program, Failures.ANY, TASK_BUDGET)
    steps = writer.steps(scope, 0, 2)
    steps += writer.call_goal(scope, program.random.choice(program.goals))
    steps += [print_step(program, list(scope.bound))] + writer.steps(scope, 1, 4)
    add_plan(program, f"+!{task.name}", "", steps, writer.effect)
    task.effect = writer.effect
    handling = add_handler(program, task, Failures.NONE, catch_all=True)
    task.effect = Effect(hazards=task.effect.hazards | handling.hazards)
    return task


def add_initial_goal(program: Program) -> None:
    name = program.new_name("main")
    steps = []
    writer = BodyWriter(program, Failures.ANY, PLAN_BUDGET)
    for _ in range(program.random.randint(1, 3)):
        task = add_task(program)
        writer.wait_for(task.effect)
        steps += [f"!{task.name}", print_step(program, [])]
    # The end may fail with no handler above it.
    steps += writer.steps(Scope(), 1, 3)
    program.clauses.append(f"!{name}.")
    add_plan(program, f"+!{name}", "", steps, writer.effect)


def add_ticker(program: Program) -> None:
    """An intention that mostly prints, against which the cost of the others' steps shows."""
    ticks = [print_step(program, ["Left"]) for _ in range(program.random.randint(2, 5))]
    program.clauses.append(f"!tick({program.random.randint(3, 10)}).")
    add_plan(program, "+!tick(Left)", "Left > 0", [*ticks, "!tick(Left - 1)"], Effect())
    add_plan(program, "+!tick(0)", "", [], Effect())
