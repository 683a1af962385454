"""The verdicts of `tenet verify` against SPIN's, on the examples and on generated programs."""

import os
import random
import re
import subprocess
from pathlib import Path

from verifying import EXAMPLES, VerifyTest
from workspace import PATIENCE_SECONDS

MODELS = Path(__file__).parent / "promela"
SEED = int(os.environ.get("TENET_SEED", 1))
PROGRAMS = int(os.environ.get("TENET_PROGRAMS", 8))

# For each claim of a model: the same in Tenet's words, and whether it holds before and after the
# mending.
CLAIMS = {
    "philosophers": {
        "apart": ("always not (intends(plato, eat) & intends(hume, eat))", True, True),
        "fed": ("always eventually intends(kant, eat)", False, True),
    },
    "contract-net": {
        "released": ("believes(C, reserved(J)) leads_to not believes(C, reserved(J))", False, True),
        "one_winner": ("always .count(believes(_, won(job))) < 2", True, True),
        "some_winner": ("eventually believes(_, won(job))", False, False),
    },
    "booking": {
        "alone": ("always not (believes(A, staying(R)) & believes(B, staying(R)) & A \\== B)",
                  False, True),
        "housed": ("always eventually believes(guest1, staying(_))", False, False),
    },
}

AGENTS, VALUES, WORDS = 3, 3, 2
Reaction = tuple[int, int | None, int]  # The new value, and whom to send which word.


def formulas(dice: random.Random, depth: int) -> tuple[str, str]:
    """One formula, as Tenet and as SPIN write it."""
    if depth == 0:
        agent, value = dice.randrange(AGENTS), dice.randrange(VALUES)
        return f"believes(a{agent}, v({value}))", f"(v[{agent}] == {value})"
    ours, theirs = dice.choice([
        ("always ({0})", "[] ({0})"), ("eventually ({0})", "<> ({0})"), ("not ({0})", "!({0})"),
        ("always eventually ({0})", "[] <> ({0})"), ("eventually always ({0})", "<> [] ({0})"),
        ("({0}) until ({1})", "({0}) U ({1})"), ("({0}) leads_to ({1})", "[] (({0}) -> <> ({1}))"),
        ("({0}) | ({1})", "({0}) || ({1})"), ("({0}) implies ({1})", "({0}) -> ({1})")])
    first, second = formulas(dice, depth - 1), formulas(dice, dice.randrange(depth))
    return ours.format(first[0], second[0]), theirs.format(first[1], second[1])


class Machines:
    """Agents that each have a value, and pass two messages around. A value and a word allow one or
    two reactions."""

    def __init__(self, dice: random.Random) -> None:
        def reaction(agent: int) -> Reaction:
            receiver = (agent + dice.randrange(1, AGENTS)) % AGENTS
            return (dice.randrange(VALUES), receiver if dice.random() < 0.93 else None,
                    dice.randrange(WORDS))

        self.tables = [{(value, word): [reaction(agent) for _ in range(dice.choice([1, 1, 1, 2]))]
                        for value in range(VALUES) for word in range(WORDS)}
                       for agent in range(AGENTS)]

    def agentspeak(self, agent: int) -> str:
        lines = ["v(0).",
                 f'!start. @[atomic] +!start <- .send(a{agent + 1}, signal, m(0)).' * (agent < 2),
                 "+!go(r(V, To, W)) <- -+v(V); if (To \\== none) { .send(To, signal, m(W)) }."]
        for (value, word), reactions in self.tables[agent].items():
            choices = ", ".join(f"r({new}, {'none' if to is None else f'a{to}'}, {said})"
                                for new, to, said in reactions)
            lines.append(f"@[atomic] +m({word}) : v({value}) <- .random([{choices}], R); !go(R).")
        return "\n".join(lines)

    def promela(self, name: str, agent: int) -> str:
        options = "".join(
            f"  :: v[{agent}] == {value} && word == {word} -> v[{agent}] = {new}"
            + ("\n" if to is None else f"; mail[{to}] ! {said}\n")
            for (value, word), reactions in self.tables[agent].items()
            for new, to, said in reactions)
        start = f"mail[{agent + 1}] ! 0;" * (agent < 2)
        return (f"proctype {name}() {{ byte word; {start}\n"
                f"do :: mail[{agent}] ? word -> if\n{options}fi od }}\n")


class SpinTest(VerifyTest):
    def call(self, *command: str) -> str:
        return subprocess.run(command, cwd=self.folder, check=True, capture_output=True, text=True,
                              timeout=PATIENCE_SECONDS * 5).stdout

    def compile(self, model: str, *definitions: str) -> None:
        self.write("model.pml", model)
        self.call("spin", *definitions, "-a", "model.pml")
        self.call("gcc", "-w", "-DNFAIR=3", "-o", "pan", "pan.c")

    def spin_finds_no_error(self, *options: str) -> bool:
        said = self.call("./pan", "-m1000000", "-w20", *options)
        finds_none = re.findall(r"errors: (\d+)", said) == ["0"]
        self.assertFalse(finds_none and "max search depth too small" in said, said)
        return finds_none

    def compare_example(self, name: str) -> None:
        for version, definitions in enumerate([[], ["-DMENDED"]]):
            project = str(EXAMPLES / name / ["planted.mas2j", "mended.mas2j"][version])
            self.compile((MODELS / f"{name}.pml").read_text(), *definitions)
            for claim, (formula, *expected) in CLAIMS[name].items():
                with self.subTest(project=project, claim=claim):
                    finding = self.verify(project, "--property", formula, "--allow-deadlock")
                    self.assertEqual(finding["verdict"], ["violated", "holds"][expected[version]])
                    self.assertEqual(self.spin_finds_no_error("-a", "-f", "-N", claim),
                                     expected[version])

    def test_contract_net(self) -> None:
        self.compare_example("contract-net")

    def test_booking(self) -> None:
        self.compare_example("booking")

    def test_philosophers(self) -> None:
        self.compare_example("philosophers")

    def test_deadlock_of_the_philosophers(self) -> None:
        model = re.sub("^ltl .*", "", (MODELS / "philosophers.pml").read_text(), flags=re.MULTILINE)
        for version, definitions, is_stuck in [("planted", [], True),
                                               ("mended", ["-DMENDED"], False)]:
            self.compile(model, *definitions)
            finding = self.verify(str(EXAMPLES / "philosophers" / f"{version}.mas2j"))
            self.assertEqual((finding["deadlock"], not self.spin_finds_no_error()),
                             (is_stuck, is_stuck))

    def test_generated_programs(self) -> None:
        """One model holds them all, since it takes SPIN far longer to compile than to search."""
        dice = random.Random(SEED)
        programs = [(Machines(dice), [formulas(dice, dice.choice([1, 2, 2])) for _ in range(5)])
                    for _ in range(PROGRAMS)]
        model = f"byte which; byte v[{AGENTS}]; chan mail[{AGENTS}] = [2] of {{ byte }};\n"
        starts = ""
        for number, (machines, claims) in enumerate(programs, 1):
            names = [f"p{number}_{agent}" for agent in range(AGENTS)]
            model += "".join(machines.promela(name, agent) for agent, name in enumerate(names))
            starts += f":: which = {number}; " + "; ".join(f"run {name}()" for name in names) + "\n"
            for place, (_, theirs) in enumerate(claims):
                model += f"ltl c{number}_{place} {{ [] (which != {number}) || ({theirs}) }}\n"
        self.compile(f"{model}init {{ atomic {{ if\n{starts}fi }} }}")

        verdicts = set()
        for number, (machines, claims) in enumerate(programs, 1):
            paths = self.agents(**{f"a{each}": machines.agentspeak(each) for each in range(AGENTS)})
            for place, (ours, _) in enumerate(claims):
                holds = self.spin_finds_no_error("-a", "-f", "-N", f"c{number}_{place}")
                verdicts.add(holds)
                # Every other one is asked the other way round.
                if place % 2:
                    ours, holds = f"possibly not ({ours})", not holds
                self.expect(paths, **{"holds" if holds else "violated": [ours]})
        self.assertEqual(verdicts, {True, False})
