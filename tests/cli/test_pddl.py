"""`tenet plan`. Plans are checked by the benchmark's validator, and costs against Dijkstra's."""

import heapq
import itertools
import random
import sys

from workspace import ROOT, WorkspaceTest

sys.path.append(str(ROOT / "bench/planning"))
import problems  # noqa: E402
from validator import Invalid, Problem, typed  # noqa: E402

FERRY = """; Café au lait (and a stray parenthesis
(DEFINE (Domain Ferry) (:requirements :adl)
  (:types car bike - vehicle  port -place)
  (:constants home - port)
  (:predicates (at ?v - vehicle ?p - port) (ferry ?p) (aboard ?v - (either car bike)) (full))
  (:functions (total-cost) - number (miles ?a ?b - port))
  (:action SAIL :parameters (?a ?b - port) :precondition (and (ferry?a) (not (= ?a ?b)))
    :effect (and (not (ferry ?a)) (ferry ?b) (increase (total-cost) (miles ?a ?b))))
  (:action board :parameters (?v - (either car bike) ?p - port)
    :precondition (and (at ?v ?p) (ferry ?p) (not (full)))
    :effect (and (aboard ?v) (full) (not (at ?v ?p)) (increase (total-cost) 1)))
  (:action land :parameters (?v - vehicle ?p - port) :precondition (and (aboard ?v) (ferry ?p))
    :effect (and (at ?v ?p) (not (aboard ?v)) (not (full))))
  (:action wait :parameters () :precondition () :effect (and)))"""
CROSSING = """(define (problem crossing) (:domain FERRY) (:objects mini - car isle reef - port)
  (:init (= (total-cost) 0) (ferry home) (at mini home) (not (full))
    (= (miles home isle) 9) (= (miles home reef) 2) (= (miles reef isle) 2.5))
  (:goal (and (at mini isle) (not (full)))) (:metric minimize (total-cost)))"""


def random_problem(dice):
    objects = ["a", "b", "c"]

    def literals(names, count, negative):
        atoms = [dice.choice([f"(p{dice.randrange(3)} {dice.choice(names)})", "(q)",
                              f"(r {dice.choice(names)} a)"]) for _ in range(count)]
        return " ".join(f"(not {atom})" if dice.random() < negative else atom for atom in atoms)

    names = ["?x", "?y", "?x", "?y", "a"]
    actions = "".join(
        f"(:action act{number} :parameters (?x - odd ?y) :precondition (and "
        f"{literals(names, dice.randint(1, 3), 0.3)} {dice.choice(['', '(not (= ?x ?y))'])}) "
        f":effect (and {literals(names, dice.randint(1, 3), 0.4)} "
        f"(increase (total-cost) {dice.randrange(5)})))" for number in range(5))
    return ("(define (domain d) (:types odd) (:constants a c - odd) (:functions (total-cost))"
            f"(:predicates (p0 ?x) (p1 ?x) (p2 ?x) (q) (r ?x ?y)) {actions})",
            f"(define (problem p) (:domain d) (:objects b) (:init {literals(objects, 4, 0)})"
            f"(:goal (and {literals(objects, 3, 0.2)})) (:metric minimize (total-cost)))")


def least_cost(problem):
    steps = [(name, *arguments) for name, action in problem.actions.items()
             for arguments in itertools.product(*(
                 [each for each in problem.objects if problem.fits(each, kinds)]
                 for _, kinds in typed(action[":parameters"])))]
    order, seen = itertools.count(), set()
    frontier = [(0, 0, problem.initial)]
    while frontier:
        cost, _, state = heapq.heappop(frontier)
        if problem.is_goal(state):
            return cost
        for step in steps if state not in seen else ():
            try:
                after, price = problem.apply(step, state)
                heapq.heappush(frontier, (cost + price, next(order), after))
            except Invalid:
                pass
        seen.add(state)
    return None


class PddlTest(WorkspaceTest):
    def plan(self, domain, problem, *flags):
        (self.folder / "domain.pddl").write_bytes(domain.encode())
        (self.folder / "problem.pddl").write_bytes(problem.encode())
        return self.tenet("plan", "domain.pddl", "problem.pddl", *flags)

    def cost(self, domain, problem, *flags):
        run = self.plan(domain, problem, *flags)
        if (run.returncode, run.stderr) == (1, "There is no plan.\n"):
            return None
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        return Problem(domain, problem).cost_of(run.stdout)


class Plans(PddlTest):
    def test_the_dialect_of_the_competitions(self):
        expected = ("(board mini home)\n(sail home reef)\n(sail reef isle)\n(land mini isle)\n"
                    "; cost = 5.5 (general cost)\n")
        self.assertEqual(self.plan(FERRY, CROSSING, "--optimal").stdout, expected)
        files = ("\ufeff" + text.replace("\n", "\r\n") for text in (FERRY, CROSSING))
        self.assertEqual(self.plan(*files, "--optimal").stdout, expected)

    def test_random_problems(self):
        costs = []
        for seed in range(40):
            with self.subTest(seed=seed):
                files = random_problem(random.Random(seed))
                costs.append(least_cost(Problem(*files)))
                self.assertEqual(self.cost(*files, "--optimal"), costs[-1])
                self.assertEqual(self.cost(*files) is None, costs[-1] is None)
        self.assertGreater(len(set(costs)), 4)
        self.assertIn(None, costs)

    def test_classic_domains(self):
        for make in problems.blocks, problems.logistics, problems.gripper:
            with self.subTest(make.__name__):
                self.assertGreater(self.cost(*make(12)), 12)
        self.assertEqual(self.cost(*problems.gripper(6), "--optimal"), 17)

    def test_the_validator_refuses_bad_plans(self):
        problem = Problem(FERRY, CROSSING)
        for plan in "", "(fly)", "(sail home mini)", "(sail home home)", "(land mini home)":
            with self.subTest(plan), self.assertRaises(Invalid):
                problem.cost_of(plan)

    def test_limits_of_time_and_memory(self):
        for flag, value in ("--timeout", "50ms"), ("--max-memory", "0.1MB"):
            run = self.plan(*problems.gripper(40), "--optimal", flag, value)
            self.assertEqual((run.returncode, run.stdout), (3, ""))
            self.assertIn(flag, run.stderr)


class Refusals(PddlTest):
    def test_each_names_its_place_and_cause(self):
        for old, new, message in [
            ("(not (full)))\n", "(or (full)))\n", "domain.pddl:10:47: error: 'or' is not"),
            ("(and))", "(when (full) (full)))", "it needs conditional effects"),
            ("(and))", "(forall (?v) (full)))", "it needs quantifiers"),
            ("(and))", "(increase (miles home home) 1))", "it needs numeric fluents"),
            ("(:action wait", "(:durative-action wait", "it needs durative actions"),
            ("(ferry?a)", "(fery ?a)", "did you mean 'ferry'?"),
            ("(ferry?a)", "(ferry ?a ?b)", "'ferry' takes 1 argument, but has 2"),
            ("(ferry?a)", "(ferry ?z)", "the parameter '?z' is not declared"),
            ("(and)))", "(and))", "domain.pddl:2:1: error: this '(' is never closed"),
            ("(and))", "(" * 300, "nested past the limit of 200"),
            ("mini - car", "mini - van", "problem.pddl:1:61: error: the type 'van' is not"),
            ("(at mini isle)", "(at maxi isle)", "the object 'maxi' is not declared"),
            ("(:domain FERRY)", "(:domain other)", "for another domain than 'ferry'"),
            ("isle) 9", "isle) -9", "expected a cost"),
            ("minimize", "maximize", "no metric is supported but"),
        ]:
            with self.subTest(new):
                run = self.plan(FERRY.replace(old, new, 1), CROSSING.replace(old, new, 1))
                self.assertEqual((run.returncode, run.stdout), (2, ""))
                self.assertIn(message, run.stderr)

    def test_files_that_are_swapped_empty_or_missing(self):
        self.assertIn("the domain's file comes first", self.plan(CROSSING, FERRY).stderr)
        self.assertIn("the file is empty", self.plan("; nothing", CROSSING).stderr)
        self.assertIn("there is no file gone", self.tenet("plan", "gone", "problem.pddl").stderr)

    def test_files_that_are_too_long_or_in_utf_16(self):
        self.assertIn("limit of 16 MB", self.plan(" " * 2**24 + FERRY, CROSSING).stderr)
        (self.folder / "wide.pddl").write_text(FERRY, encoding="utf-16")
        self.assertIn("is in UTF-16", self.tenet("plan", "wide.pddl", "problem.pddl").stderr)
