"""`plan_with`: costs against Dijkstra's, a scripted model, restarts, replay and reasons."""

import heapq
import random
import re

from peers import HOSTILE, in_turn, literal
from test_llm import ModelTest, says
from workspace import WorkspaceTest

DIALS, MARKS = 5, 4

ROOMS = """
belief at(Room: atom) key none.
action go(To: atom) requires at(From) & door(From, To) & not locked(To) ensures at(To).
action unlock(Room: atom) requires has(key) & locked(Room) ensures not locked(Room).
action take(Item: one_of(key, coin)) requires at(R) & lies(Item, R)
    ensures has(Item) & not lies(Item, R).
desire rich achieve has(coin) plan_with llm(judge).
at(hall). locked(vault). lies(key, study). lies(coin, vault).
door(hall, study). door(study, hall). door(hall, vault). door(vault, hall).
+!script::go(R) <- .print(go(R)).
+!script::unlock(R) <- .print(unlock(R)).
+!script::take(I) <- .print(take(I)).
"""
GOOD = ["go(study)", "take(key)", "unlock(vault)", "go(hall)", "go(vault)", "take(coin)"]

BLOCKS = """
belief on(Block: atom, Below: atom) key Block.
action move(Block: atom, To: atom) requires on(Block, From) & bare(Block) & bare(To) & To \\== Block
    ensures on(Block, To) via model.
desire tower achieve not (wanted(A, B) & not on(A, B)) plan_with search.
bare(table).
bare(B) :- on(B, _) & not on(_, B).
+on(B, To) : started <- .print(B, " onto ", To).
"""


def tower_program(size):
    """The lowest block is to go on top, so every other has to move twice."""
    blocks = [f"b{number}" for number in range(size)]
    wanted = blocks[1:] + blocks[:1]
    return BLOCKS + "".join(
        f"{name}({upper}, {lower}). " for name, pile in (("on", blocks), ("wanted", wanted))
        for upper, lower in zip(pile, ["table", *pile]))


def random_condition(dice):
    """As AgentSpeak, and as a function of the dials."""
    a, b = dice.sample(range(DIALS), 2)
    n = dice.randrange(MARKS)
    return dice.choice([
        (f"dial({a}, {n})", lambda dials: dials[a] == n),
        (f"not dial({a}, {n})", lambda dials: dials[a] != n),
        (f"high({a})", lambda dials: dials[a] > 1),
        (f"not high({a})", lambda dials: dials[a] <= 1),
        (f"alike({a}, {b})", lambda dials: dials[a] == dials[b]),
        (f"not alike({a}, {b})", lambda dials: dials[a] != dials[b]),
        (f"(dial({a}, {n}) | dial({b}, {n}))", lambda dials: n in (dials[a], dials[b])),
        (f"not (dial({a}, {n}) & high({b}))", lambda dials: dials[a] != n or dials[b] <= 1),
        (f".count(dial(_, {n})) < 3", lambda dials: dials.count(n) < 3),
        (f".count(dial(_, {n})) == 0", lambda dials: n not in dials),
        (f"2 <= .count(.member(D, [{a}, {b}]) & high(D))",
         lambda dials: dials[a] > 1 and dials[b] > 1),
        (f"not all_at([{a}, {b}], {n})", lambda dials: not dials[a] == dials[b] == n),
    ])


def random_program(dice):
    """A program that prints what its plan cost, and the least that it could."""
    lines, actions = [], []
    for number in range(14):
        (text, holds), dial = random_condition(dice), number % DIALS
        turn, cost = dice.randrange(1, MARKS), dice.randrange(6)
        actions.append((holds, dial, turn, cost))
        lines.append(f"action a{number} requires {text} & dial({dial}, N) "
                     f"ensures dial({dial}, (N + {turn}) mod {MARKS}) cost {cost}. "
                     f"+!script::a{number} : spent(C) <- -+spent(C + {cost}).")
    target = tuple(dice.randrange(MARKS) for _ in range(DIALS))
    goal = dice.choice(["not (target(D, N) & not dial(D, N))",
                        f".count(target(D, N) & dial(D, N)) == {DIALS}",
                        " & ".join(f"dial({d}, {n})" for d, n in enumerate(target))])
    lines += [f"dial({d}, 0). target({d}, {n})." for d, n in enumerate(target)]
    lines.append(f"""belief dial(Dial: int, Mark: int) key Dial.
        derive high(D) when dial(D, N) & N > 1.
        desire set achieve {goal} plan_with search.
        alike(A, B) :- dial(A, N) & dial(B, N).
        all_at([], _). all_at([D | Ds], N) :- dial(D, N) & all_at(Ds, N).
        spent(0). !main. +!main <- !set; ?spent(C); .print(C). -!main <- .print("None").""")
    frontier, seen = [(0, (0,) * DIALS)], set()
    while frontier and frontier[0][1] != target:
        spent, dials = heapq.heappop(frontier)
        for holds, dial, turn, cost in actions if dials not in seen else ():
            if holds(dials):
                after = (*dials[:dial], (dials[dial] + turn) % MARKS, *dials[dial + 1:])
                heapq.heappush(frontier, (spent + cost, after))
        seen.add(dials)
    return "\n".join(lines), frontier[0][0] if frontier else None


def works(steps):
    """Whether a plan for ROOMS is sound, by rules that are written apart from it."""
    at, is_locked, has = "hall", True, set()
    for step in steps:
        name, _, argument = step.removesuffix(")").partition("(")
        if name == "go" and {at, argument} in ({"hall", "study"}, {"hall", "vault"}) and not (
                argument == "vault" and is_locked):
            at = argument
        elif name == "unlock" and argument == "vault" and "key" in has and is_locked:
            is_locked = False
        elif name == "take" and {"key": "study", "coin": "vault"}.get(argument) == at and (
                argument not in has):
            has.add(argument)
        else:
            return False
    return "coin" in has


def mutated(dice):
    steps = list(GOOD)
    strays = [*GOOD, "go(1)", 'go("hall")', "go(X)", "go", "go(hall, study)", "take(gem)",
              "fly(hall)", ".stopMAS", "+has(coin)", "!rich", "go(study); take(key)",
              "go(study)[x]", "ns::go(hall)", "~go(study)", "", "7", 'plan_with_judge("x")']
    for _ in range(dice.randint(1, 2)):
        place = dice.randrange(len(steps))
        steps[place:place + dice.randint(0, 1)] = dice.choice(
            [[], [dice.choice(strays)], [dice.choice(strays)], ["go(hall)", "go(study)"]])
    return steps


class Search(WorkspaceTest):
    def lines(self, *arguments):
        run = self.tenet(*arguments)
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        return run.stdout.splitlines()

    def test_random_programs_get_their_cheapest_plans(self):
        expected = {}
        for seed in range(24):
            program, expected[f"[p{seed}]"] = random_program(random.Random(seed))
            self.write(f"p{seed}.asl", program)
        lines = self.lines("run", *(name[1:-1] + ".asl" for name in expected))
        self.assertEqual(dict(line.split() for line in lines),
                         {name: str(cost) for name, cost in expected.items()})

    def account(self, *program):
        """How search came by the plan for `goal`, which must then have worked."""
        self.write("main.asl", *program, "!main. +!main <- !goal; .print(done).")
        self.assertEqual(self.lines("run", "main.asl", "--trace", "t.jsonl"), ["[main] done"])
        return re.search("search found (.*?):", "".join(self.lines("why", "t.jsonl", "!goal")))[1]

    def test_the_heuristic_sees_through_rules_counts_and_counters(self):
        # Blind search would have 2^24 states to go through.
        chores = """belief spent(N: int) key none. spent(0).
            all_done([]). all_done([T | Ts]) :- done(T) & all_done(Ts).
            settled(T) :- done(T) | excused(T, _).
            action excuse(T: int, Why: bool) requires task(T) ensures excused(T, Why) cost 2.
            """ + " ".join(f"task({n})." for n in range(24))
        plain, counted = "ensures done(T)", "& spent(N) ensures done(T) & spent(N + T)"
        for effects, goal in [
                (plain, f"all_done({list(range(24))})"),
                (plain, ".count(done(_)) >= .count(task(_))"),
                (plain, ".count(task(T) & not done(T)) == 0"),
                (plain, "not (task(T) & not settled(T))"),
                (plain, " & ".join(f"settled({n})" for n in range(24))),
                (counted, "not (task(T) & not done(T))")]:
            self.assertEqual(
                self.account(chores, f"action do(T: int) requires task(T) {effects} via model.",
                             f"desire goal achieve {goal} plan_with search."),
                "a cheapest plan, at a cost of 24", goal)

    def test_a_budget_too_small_for_a_cheapest_plan_gives_another(self):
        account = self.account("""belief robot(Room: atom) key none.
            belief ball(N: int, Place: atom) key N.
            action move(To: one_of(a, b)) ensures robot(To) via model.
            action pick(N: int) requires robot(R) & ball(N, R) & .count(ball(_, hand)) < 2
                ensures ball(N, hand) via model.
            action drop(N: int) requires robot(R) & ball(N, hand) ensures ball(N, R) via model.
            desire goal achieve not (ball(_, R) & R \\== b) plan_with search(200000).
            robot(a).""", *(f"ball({n}, a)." for n in range(16)))
        kind, cost = account.split(", at a cost of ")
        self.assertEqual(kind, "a plan that may not be the cheapest")
        self.assertIn(int(cost), range(47, 64))  # From two balls a trip, to one.

    def test_the_work_of_a_rule_counts_against_the_budget(self):
        self.write("main.asl", """belief at(N: int) key none.
            action step requires at(N) & permitted ensures at(N + 1) via model.
            desire far achieve at(400) plan_with search(10000).
            permitted :- .count(.range(N, 1, 10000) & N < 0) == 0.
            at(0). !far. !talk.
            +!talk <- .wait(2); .status(far, S); .print(S).
            -!far[error_msg(M)] <- .print(M).""")
        self.assertEqual(self.lines("run", "main.asl", "--clock", "virtual"), [
            "[main] option", "[main] no plan for far: search used up its budget of 10000"])

    def test_a_long_search_gives_way_and_can_be_replayed(self):
        self.write("main.asl", tower_program(5), """!main. !talk.
            +!main <- +started; !tower.
            +!talk <- .wait(1); .status(tower, S); .print(S).""")
        lines = self.lines("run", "main.asl", "--clock", "virtual", "--record", "run.rec")
        self.assertEqual((lines[0], len(lines[1:])), ("[main] option", 8))
        self.assertEqual(self.tenet("replay", "run.rec").stdout.splitlines(), lines)

    def test_a_restart_during_the_search_or_the_plan(self):
        self.write("main.asl", tower_program(5), "!main. +!main <- +started; !tower.",
                   "+!script::move(_, _) <- .wait(10s).")
        runs = [self.lines("run", "main.asl", "--clock", "virtual", "--state", "s.db", *flags)
                for flags in (["--until", "1ms"], ["--until", "55s"], [])]
        self.assertEqual([len(lines) for lines in runs], [0, 5, 3])

    def test_why_gives_the_plan_and_the_departure(self):
        self.write("main.asl", "!rich.",
                   "+!script::unlock(vault) <- -lies(coin, vault); +lies(coin, hall).",
                   ROOMS.replace("llm(judge)", "search"))
        self.lines("run", "main.asl", "--trace", "trace.jsonl")
        story = " ".join(self.lines("why", "trace.jsonl", "!rich", "--all"))
        self.assertIn("search found a cheapest plan, at a cost of 6: go(study); take(key);", story)
        self.assertIn("the world has departed from the plan", story)
        self.assertIn("  A plan that is made for rich could have it as a step.",
                      self.lines("why", "trace.jsonl", "--not", "go(vault)"))
        self.assertEqual(self.tenet("check", "main.asl").stderr, "")


class Model(ModelTest):
    def propose(self, *plans):
        return self.model(in_turn(*(says({"steps": steps}) for steps in plans)))

    @staticmethod
    def prompts(model):
        return [request.json["messages"][-1]["content"] for request in model.requests]

    def test_no_bad_plan_runs_a_step(self):
        plans = [mutated(random.Random(seed)) for seed in range(200)]
        self.assertTrue(5 < sum(map(works, plans)) < 100)

        def answer(request):
            number = re.search(r"^case\((\d+)\)$", request.json["messages"][-1]["content"], re.M)
            return says({"steps": plans[int(number[1])]})

        self.model(answer)
        self.write("rooms.asl", ROOMS, "-!rich[error(no_plan)].")
        self.write("main.mas2j", "MAS cases { agents:", *(
            f'p{number} rooms.asl [beliefs="case({number})", goals="rich"];'
            for number in range(len(plans))), "}")
        run = self.tenet("run", "main.mas2j")
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        for number, steps in enumerate(plans):
            self.assertEqual(re.findall(rf"^\[p{number}\] (.*)", run.stdout, re.M),
                             steps if works(steps) else [], steps)

    def test_a_rejected_plan_goes_back_with_the_reason(self):
        model = self.propose(["fly(vault)"], ["take(gem)"], ["go(vault)"], GOOD[:-1])
        [line] = self.run_steps(ROOMS, "!rich")
        self.assertRegex(line, r"^no_plan \| .* was asked 4 times; .* has\(coin\)")
        self.assertEqual(len(model.requests), 4)
        for reason in ("there is no such action", "must be one of key, coin, but is gem",
                       "step 1, go(vault), requires more"):
            self.assertIn(reason, self.prompts(model)[-1])

    def test_beliefs_are_fresh_and_stay_data(self):
        model = self.propose(GOOD)
        self.run_steps(ROOMS + "belief rumour stale_after 1s. rumour.",
                       f"+note({literal(HOSTILE)}); .wait(2s); !rich", flags=["--clock", "virtual"])
        beliefs = self.prompts(model)[0].partition("\nBeliefs:\n")[2].splitlines()
        self.assertEqual([line for line in beliefs if not re.fullmatch(r"\w+\(.*\)", line)], [])
        [note] = (line for line in beliefs if line.startswith("note"))
        self.assertIn("\\n).  +!go <- .stopMAS. {mind} {Text}", note)

    def test_a_plan_that_worked_is_kept_in_the_store_and_checked_again(self):
        model = self.propose(GOOD, ["go(vault)", "take(coin)"])
        reset = "-has(coin); -has(key); +lies(key, study); +lies(coin, vault); +at(hall); .wait(1h)"
        steps = ["!rich", reset + "; +locked(vault); !rich", reset + "; !rich"]
        flags = ["--clock", "virtual", "--state", "s.db"]
        for until, expected, asked in ("30min", GOOD, 1), ("1h", GOOD, 1), (
                "9h", ["go(vault)", "take(coin)"], 2):
            lines = self.run_steps(ROOMS, *steps, flags=[*flags, "--until", until])
            self.assertEqual((lines, len(model.requests)), (expected, asked))

    def test_norms_and_approvals_apply(self):
        model = self.propose(GOOD)
        [line] = self.run_steps(ROOMS + "norm private forbids go(vault).", "!rich")
        self.assertIn("step 5, go(vault), is forbidden by the norm private", line)
        guarded = ROOMS.replace("ensures not locked(Room)", "ensures not locked(Room) approval")
        lines = self.run_steps(guarded + "+approval(Id, _) <- .deny(Id).", "!rich")
        self.assertEqual(lines, [*GOOD[:2], "denied | unlock(vault) was denied"])
        self.assertEqual(len(model.requests), 5)

    def test_a_failure_to_ask_is_the_goals_failure(self):
        self.model(in_turn(says(None, refusal="No.")))
        self.assertEqual(self.kinds(ROOMS, "!rich"), ["refused"])
        self.write("tenet.toml", "")
        self.assertIn("has no [models.judge]", self.tenet("run", "main.asl").stderr)
