"""Norms: seeded properties of obligations, restarts, and what `check` and `why` say of them."""

import random
import re
import signal
import subprocess
from collections import Counter, defaultdict

from workspace import TENET, WorkspaceTest

NORMS = 3
CASES = 2
OUTCOMES = {"oblFulfilled", "oblUnfulfilled", "oblInactive"}


class RandomAgent:
    """Obligations, rival desires, plans that end in every way, and a day of disturbances."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.deadlines = {}
        self.lines = [f"conduct {self.random.choice(['social', 'selfish', 'stable'])}.",
                      "desire chore(X) conflicts whim.", "+!chore(_) <- .wait(700).",
                      "desire whim when urge priority 1.", "+!whim <- .wait(1500)."]
        self.lines.append(f"reconsider {self.random.choice(['cautious', 'bold', 'reactive'])}.")
        for number in range(NORMS):
            self.add_norm(f"n{number}")
        self.add_day()
        for event in ["oblCreated", *sorted(OUTCOMES)]:
            self.lines.append(f'@[atomic] +{event}(Norm)[|Notes] <- .print("{event} ", Norm, " ", '
                              'system.time, " ", Notes).')

    def add_norm(self, name):
        choice = self.random.choice
        deadline = self.deadlines[name] = choice([None, 450, 1850, 4250])
        clauses = [f"when due({name}, X)", choice(["", f"achieve met({name}, X)"]),
                   choice(["", f"unless waived({name}, X)"]), choice(["", "retry 2 after 300"]),
                   f"deadline {deadline}" if deadline else "", f"priority {choice([0, 1, 2])}",
                   choice(["", "conflicts whim", f"conflicts n{self.random.randrange(NORMS)}(_)"])]
        self.random.shuffle(clauses)
        self.lines.append(f"norm {name}(X) {' '.join(clauses)}.")
        for _ in range(self.random.randrange(3)):
            steps = [choice([".wait(250)", ".wait(2150)", "!chore(X)", "undo { .wait(30) }",
                             ".fail", f"+met({name}, X)", f"-due({name}, X)",
                             ".fail(error(denied))"])
                     for _ in range(self.random.randint(1, 3))]
            self.lines.append(f"+!{name}(X) : {choice(['true', 'urge', 'not urge'])} "
                              f"<- {'; '.join(steps)}.")

    def add_day(self):
        steps = []
        for _ in range(40):
            name, case = f"n{self.random.randrange(NORMS)}", self.random.randrange(CASES)
            about = f"({name}, {case})"
            steps += [self.random.choice([*[f"+due{about}"] * 4, f"-due{about}", f"-due{about}",
                                          f"+met{about}", f"-met{about}", f"+waived{about}",
                                          f"-waived{about}", "+urge", "-urge",
                                          f".drop_desire({name}({case}))",
                                          f".succeed_goal({name}({case}))"]),
                      self.random.choice(["true", ".wait(100)", ".wait(1000)"])]
        self.lines += ["!day.", f"+!day <- {'; '.join(steps)}; .wait(5s); .abolish(due(_, _))."]


class Properties(WorkspaceTest):
    def write_agents(self, count):
        agents = {f"agent{seed}": RandomAgent(seed) for seed in range(count)}
        for name, agent in agents.items():
            self.write(f"{name}.asl", *agent.lines)
        self.write("all.mas2j", f"MAS all {{ agents: {'; '.join(agents)}; }}")
        return agents

    def test_restarts_change_no_outcome(self):
        self.write_agents(40)
        run = ["run", "all.mas2j", "--clock", "virtual"]
        parts = [self.tenet(*run, "--state", "state.db", "--until", span)
                 for span in [*["1375ms"] * 10, "1h"]]
        self.assertEqual("".join(part.stderr for part in parts), "")
        self.assertEqual("".join(part.stdout for part in parts), self.tenet(*run).stdout)

    def test_every_obligation_ends_in_exactly_one_way(self):
        agents = self.write_agents(300)
        result = self.tenet("run", "all.mas2j", "--clock", "virtual")
        self.assertEqual((result.returncode, result.stderr), (0, ""))

        histories = defaultdict(list)
        for line in result.stdout.splitlines():
            name, event, norm, time, notes = re.fullmatch(r"\[(\w+)] (\w+) (\S+) (\S+) (.*)",
                                                          line).groups()
            histories[name, norm].append((event, float(time), notes))
        seen = Counter()
        for (name, norm), history in histories.items():
            place = f"{name} {norm}: {history}"
            self.assertEqual(len(history) % 2, 0, place)
            deadline = agents[name].deadlines[norm[:2]]
            for (start, since, _), (outcome, until, notes) in zip(history[::2], history[1::2]):
                self.assertEqual(start, "oblCreated", place)
                self.assertIn(outcome, OUTCOMES, place)
                if "its deadline" in notes:
                    self.assertEqual(outcome, "oblUnfulfilled", place)
                    self.assertAlmostEqual(until - since, deadline, delta=10, msg=place)
                elif outcome == "oblUnfulfilled" and deadline:
                    self.assertRegex(notes, "the program dropped it|denied|plan failed", place)
                seen[outcome] += 1
        self.assertGreater(min(seen[outcome] for outcome in OUTCOMES), 200, seen)


LIBRARY = ["norm give_back(Book) when borrowed(Book) achieve returned(Book) deadline 600.",
           "norm hush forbids shout violable deadline 900.",
           "norm tidy forbids litter.",
           "action shout via model.",
           "borrowed(atlas). borrowed(novel).",
           "!visit.",
           '+!visit <- shout; .wait(100); .print("half way"); .wait(300); litter.',
           "-!visit[error(forbidden), error_msg(Why)] <- .print(Why).",
           "+!give_back(novel) <- .wait(300); +returned(novel).",
           '+oblFulfilled(Norm) <- .print(Norm, " fulfilled").',
           '+oblUnfulfilled(Norm) <- .print(Norm, " violated").',
           '+oblInactive(Norm) <- .print(Norm, " withdrawn").']


class Library(WorkspaceTest):
    def setUp(self):
        super().setUp()
        self.write("ann.asl", *LIBRARY)

    def test_norms_survive_being_killed(self):
        command = [TENET, "run", "ann.asl", "--state", "state.db"]
        with subprocess.Popen(command, cwd=self.folder, env=self.environment, text=True,
                              stdout=subprocess.PIPE) as process:
            lines = [process.stdout.readline(), process.stdout.readline()]
            process.send_signal(signal.SIGKILL)
            lines += process.stdout.readlines()
        result = self.tenet(*command[1:])
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        # How long the process was down decides whether the novel is in time.
        said = re.sub(r"novel\) \w+", "novel) ended", "".join(lines) + result.stdout)
        self.assertCountEqual(said.splitlines(), [
            "[ann] hush violated", "[ann] half way", "[ann] give_back(novel) ended",
            "[ann] the norm tidy forbids litter", "[ann] give_back(atlas) violated",
            "[ann] hush withdrawn"])

    def test_a_restart_at_any_time_changes_nothing(self):
        run = ["run", "ann.asl", "--clock", "virtual"]
        whole = self.tenet(*run).stdout
        self.assertIn("give_back(novel) fulfilled", whole)
        parts = [self.tenet(*run, "--state", "state.db", "--until", "130ms") for _ in range(8)]
        self.assertEqual("".join(part.stdout + part.stderr for part in parts), whole)

    def test_why_names_the_norm_and_its_line(self):
        self.tenet("run", "ann.asl", "--clock", "virtual", "--trace", "trace.jsonl")
        for question, reason, line in [
                ("give_back(atlas)", "the obligation is violated: its deadline", 1),
                ("+oblUnfulfilled(hush)", "the prohibition is violated: it forbids shout", 2),
                ("litter", "the norm tidy forbids litter", 3)]:
            with self.subTest(question):
                answer = self.tenet("why", "trace.jsonl", question).stdout
                self.assertIn(reason, answer)
                self.assertIn(f"ann.asl:{line} | norm ", answer)

    def test_check_knows_norms(self):
        self.assertIn("no problems", self.tenet("check", "ann.asl").stdout)
        for old, new, warning in [
                ("forbids litter", "forbids liter", "no action liter/0 is declared or performed"),
                ("+oblInactive(Norm) <- .print(Norm,", "+oblInactive(hsuh) <- .print(",
                 "no norm hsuh/0 is declared"),
                ("norm tidy", "norm pay when borrowed(_). norm tidy",
                 "no plan for the desire pay")]:
            with self.subTest(new):
                self.write("ann.asl", "\n".join(LIBRARY).replace(old, new))
                result = self.tenet("check", "ann.asl")
                self.assertIn(warning, result.stdout + result.stderr)
