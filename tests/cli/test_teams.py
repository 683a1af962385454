"""Teams: seeded properties under deaths and shuffled schedules, and restarts."""

import random
import re
import shutil
import signal
import subprocess

from workspace import ROOT, TENET, WorkspaceTest

ROLES = ["red", "green", "blue"]
MEMBERS = ["m0", "m1", "m2", "m3"]
MEMBER = """
{ include("$tenet/team.asl") }
+!work(Task, Ms) : not clumsy(Task)
   <- for (.range(_, 1, 4)) { .wait(Ms); .print("working ", Task) }; .print("did ", Task).
+!work(Task, Ms) <- .wait(Ms); .fail.
+!find(Verdict, Ms) <- .wait(Ms); +team::Verdict.
+!start <- !team::run(job); .print("returned achieved").
-!start[|Failure] : .member(How, [impossible, irrelevant]) & .member(error(How), Failure)
   <- .print("returned ", How).
@[atomic] +team::ended(job, How, Why) <- .print("ended ", How, " ", Why); +over(How, Why).
+?is_idle : not .desire(work(_, _)) & not .status(_, _) & not team::effort(_, _, _).
"""
# It kills some rounds after the team's nth change, and then has each survivor report.
FATE = """
{ include("$tenet/team.asl") }
changes(0).
@[atomic] +team::effort(_, _, open(_, _, _)) : changes(N) <- -+changes(N + 1); !!strike(N).
+!strike(N) : doom(Victim, N, Rounds, Ms)
   <- if (Ms > 0) { .wait(Ms) };
      for (.range(_, 1, Rounds)) { .df_register(ends_the_slice) };
      .kill_agent(Victim); +dead(Victim).
+!strike(_).
@[test]
+!all_agree_and_none_goes_on
   <- .wait(1min);
      for (.member(Member, [m0, m1, m2, m3]) & not dead(Member)) {
          .send(Member, askOne, is_idle, Idle);
          !assert_not_equals(false, Idle);
          .send(Member, askOne, over(_, _), over(How, Why));
          +heard(How, Why);
      };
      !assert_equals(1, .count(heard(_, _))).
"""


class Scenario:
    def __init__(self, seed):
        draw = random.Random(seed)
        tasks = iter(range(100))
        self.stages = [{next(tasks): draw.choice(ROLES) for _ in range(draw.randint(1, 3))}
                       for _ in range(draw.randint(1, 3))]
        self.roles = {task: role for stage in self.stages for task, role in stage.items()}
        self.can = {name: {role for role in ROLES if draw.random() < 0.6} for name in MEMBERS}
        # So that someone who cares outlives any one death.
        for name in draw.sample(MEMBERS, 2):
            self.can[name].add(self.roles[max(self.roles)])
        self.clumsy = {name: {task for task in self.roles if draw.random() < 0.1}
                       for name in MEMBERS}
        self.goals = {name: [] for name in MEMBERS}
        for name in draw.sample(MEMBERS, draw.randint(1, 2)):
            self.goals[name].append("start")
        self.verdicts = draw.sample(["achieved(job)", "impossible(job, storm)",
                                     "irrelevant(job, recalled)"], draw.choice([0, 0, 1, 2]))
        when = draw.randrange(1, 900)
        for verdict in self.verdicts:
            self.goals[draw.choice(MEMBERS)].append(f"find({verdict}, {when})")
        self.doom = (f"doom({draw.choice(MEMBERS)}, {draw.randrange(8)}, {draw.randrange(4)}, "
                     f"{draw.choice([0, 0, draw.randrange(400)])}).")
        steps = [[f"step({role}, work({task}, {draw.choice([25, 100])}))"
                  for task, role in stage.items()] for stage in self.stages]
        self.plan = ", ".join(f"[{', '.join(stage)}]" for stage in steps)

    def write(self, test, folder):
        test.write(f"{folder}/fate.asl", FATE, self.doom)
        for name in MEMBERS:
            test.write(f"{folder}/{name}.asl", MEMBER, f"team::plan(job, [{self.plan}]).",
                       *[f"team::can({role})." for role in sorted(self.can[name])],
                       *[f"clumsy({task})." for task in sorted(self.clumsy[name])],
                       *[f"!{goal}." for goal in self.goals[name]])
        test.write(f"{folder}/team.mas2j", f"MAS team {{ agents: {'; '.join(MEMBERS)}; fate; }}")

    def is_sure_to_succeed(self, survivors):
        def is_safe(name, role):
            return role in self.can[name] and all(self.roles[task] != role
                                                  for task in self.clumsy[name])
        return all(any(is_safe(name, role) for name in survivors) for role in self.roles.values())


class Properties(WorkspaceTest):
    def check(self, scenario, output):
        said = [re.fullmatch(r"\[(\w+)] (\w+) (.*)", line).groups() for line in output.splitlines()]
        endings = [(name, rest) for name, word, rest in said if word == "ended"]
        survivors = {name for name, _ in endings}
        self.assertEqual(len(endings), len(survivors), "a member heard of two ends")
        self.assertGreaterEqual(len(survivors), len(MEMBERS) - 1)
        (ending,) = {rest for _, rest in endings}
        first_ended = next(i for i, line in enumerate(said) if line[1] == "ended")
        self.assertNotIn("working", [word for _, word, _ in said[first_ended:]])
        for _, word, rest in said:
            if word == "returned":
                self.assertEqual(rest, ending.split()[0])

        done = set()
        for name, word, rest in said:
            if word == "working":
                stage = next(i for i, each in enumerate(scenario.stages) if int(rest) in each)
                self.assertLessEqual(set().union(*scenario.stages[:stage]), done)
                self.assertIn(scenario.roles[int(rest)], scenario.can[name])
            elif word == "did":
                done.add(int(rest))
        if ending == "achieved steps_done":
            self.assertEqual(done, set(scenario.roles))
        # The victim may have heard of the end before it died, so leave it out.
        survivors -= {re.match(r"doom\((\w+)", scenario.doom)[1]}
        if scenario.is_sure_to_succeed(survivors):
            self.assertNotIn("nobody_for", ending)
        return ending.split("(")[0]

    def test_a_goal_ends_once_and_then_nobody_pursues_it(self):
        endings = set()
        for seed in range(80):
            scenario = Scenario(seed)
            scenario.write(self, "team")
            result = self.tenet("run", "team/team.mas2j", "--clock", "virtual")
            with self.subTest(seed=seed):
                self.assertEqual((result.returncode, result.stderr), (0, ""))
                endings.add(self.check(scenario, result.stdout))
        self.assertEqual(endings, {"achieved steps_done", "achieved found_achieved",
                                   "impossible nobody_for", "impossible storm",
                                   "irrelevant recalled"})

    def test_the_same_on_shuffled_schedules(self):
        for seed in range(16):
            Scenario(seed).write(self, f"teams/{seed}")
        result = self.tenet("test", "teams", "--seeds", "6")
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        self.assertIn("16 passed, 0 failed", result.stdout)


class Restarts(WorkspaceTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "examples/rescue", self.folder, dirs_exist_ok=True)
        self.expected = (self.folder / "expected.txt").read_text()

    def test_a_restart_at_any_time_changes_nothing(self):
        run = ["run", ".", "--clock", "virtual", "--state", "state.db", "--until"]
        parts = [self.tenet(*run, span) for span in ["20ms", "21min", "4min", "1s", "30min", "5h"]]
        self.assertEqual("".join(part.stdout + part.stderr for part in parts), self.expected)

    def test_a_team_survives_the_process_being_killed(self):
        for path in self.folder.glob("*.asl"):
            faster = re.sub(r"(\d+)min", r"\g<1>0", path.read_text())
            path.write_text(faster.replace("3h", "0").replace("1h", "100")
                            .replace("!answer(ben).\n", "").replace("!rockfall.\n", ""))
        command = [TENET, "run", ".", "--state", "state.db"]
        with subprocess.Popen(command, cwd=self.folder, env=self.environment, text=True,
                              stdout=subprocess.PIPE) as process:
            lines = []
            while not lines or "treating" not in lines[-1]:
                lines.append(process.stdout.readline())
                self.assertTrue(lines[-1], lines)
            process.send_signal(signal.SIGKILL)
            lines += process.stdout.readlines()
        result = self.tenet(*command[1:])
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        lines += result.stdout.splitlines(keepends=True)
        self.assertIn("[base] ada is safe\n", lines)
        self.assertEqual(len(lines), len(set(lines)), "something was done twice")
