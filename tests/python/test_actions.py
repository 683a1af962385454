import asyncio
import itertools
import threading

import numpy
import tenet
from support import WorldTest
from tenet import Atom, Ending, Failure, Literal, Outcome

TIMED = "action slow timeout 50ms."


class Actions(WorldTest):
    def test_results_bind_the_arguments_that_are_not_taken(self):
        self.world.action("double")(lambda number: 2 * number)
        self.world.action("where")(lambda *, agent: (Atom(agent), [1, 2]))
        self.world.action("fill")(lambda *args: len(args))
        self.world.action("whole")(lambda _: Outcome(result="whole(p(5))"))
        self.play("double(2, A); where(B, C); fill(x, D, y); whole(p(E)); double(3, 6);"
                  ".print([A, B, C, D, E]); double(3, 7)")
        self.assertEqual(self.lines[0], "[4,bob,[1,2],3,5]")
        self.assertRegex(self.lines[1], "^failed")

    def test_ways_to_fail(self):
        def refuse():
            raise Failure("jammed")

        for function, call, words in [
                (refuse, "it", "^failed: .*jammed$"), (lambda: False, "it", "^failed"),
                (lambda: numpy.bool_(False), "it", "^failed"),
                (lambda: Outcome(failure="stuck"), "it", "stuck$"),
                (lambda a, b: None, "it(1)", "missing 1 required"),
                (lambda: None, "it(1)", "neither takes nor returns"),
                (lambda: 1, "it(A, B)", "tuple of 2"), (lambda: {}, "it(A)", "dict is not a term")]:
            with self.subTest(words):
                self.setUp()
                self.world.action("it")(function)
                self.assertRegex(self.play(call)[0], words)

    def test_an_exception_fails_the_goal_with_its_traceback(self):
        def divide(number):
            return number / 0

        for define, call in [("action", "divide(1, X)"), ("internal_action", ".divide(1, X)"),
                             ("function", "X = .divide(1) + 1")]:
            with self.subTest(define):
                self.setUp()
                getattr(self.world, define)(divide)
                self.world.add_agent("bob", f"!go. +!go <- {call}; .print(X).")
                self.world.run()
                self.assertRegex(self.problems[0].text, r"ZeroDivisionError(.*\n)+  \| Traceback.*"
                                                        r"\n.*test_actions.py.*\n.*number / 0\n")
                self.assertIsInstance(self.world.last_exception, ZeroDivisionError)
                self.assertEqual((self.lines, self.world.exit_status), ([], 1))

    def test_an_action_that_takes_time_and_yields_facts(self):
        self.world.action("look")(lambda: Outcome(yields=[Literal("seen", 3)], takes=20))
        self.play("look; ?seen(N); .print(N)", "belief seen(N: int). action look yields seen(_).")
        self.assertEqual((self.lines, round(self.world.elapsed)), (["3"], 20))

    def test_finishing_later_from_another_thread(self):
        @self.world.action
        def fetch(*, action):
            threading.Timer(0.01, self.world.finish, (action, 42)).start()
            return tenet.LATER

        self.assertEqual(self.play("fetch(X); .print(X)"), ["42"])

    def test_a_late_action_is_cancelled(self):
        self.world, cancelled = self.new_world(), []
        self.world.action("slow", cancel=cancelled.append)(lambda: tenet.LATER)
        self.assertRegex(self.play("slow", TIMED)[0], "^failed")
        self.assertEqual([(each.agent, each.name) for each in cancelled], [("bob", "slow")])

    def test_one_handler_for_the_rest(self):
        @self.world.on_action
        def act(action):
            match action:
                case Literal("add", [a, b, _]):
                    return a + b
            return False

        self.assertEqual(self.play("add(1, 2, X); .print(X); other")[0], "3")
        self.assertRegex(self.lines[1], "^failed")

    def test_internal_actions_and_functions(self):
        @self.world.internal_action("geo.neighbour")
        def neighbour(x, y):
            yield from [(x - 1, y), (x + 1, y)]

        self.world.internal_action(".even")(lambda number: number % 2 == 0)
        self.world.internal_action(".nothing")(lambda: iter(()))
        self.world.function("geo.norm")(lambda x, y: (x * x + y * y) ** 0.5)
        self.play(".findall(X, geo.neighbour(3, 0, X, 0) & .even(X) & not .nothing & not .even(1),"
                  "L); .print(L, geo.norm(3, 4) + 1)")
        self.assertEqual(self.lines, ["[2,4]6"])

    def test_a_result_that_fits_only_in_part_binds_nothing(self):
        self.world.internal_action(".pair")(lambda: (1, 2))
        self.play("if (.pair(A, 3) | .pair(A, A) | A = 7) { .print(A) }; not .pair(B, 3); B = 8;"
                  "for (.member(N, [3, 2]) & .pair(C, N)) { .print(B, C, N) }")
        self.assertEqual(self.lines, ["7", "812"])

    def test_an_endless_generator_is_refused(self):
        self.world.internal_action(".ever")(lambda: itertools.repeat(True))
        self.assertIn("1,000,000 solutions", self.play(".ever")[0])

    def test_sys_exit_leaves_the_run(self):
        self.world.action("quit")(lambda: exit(3))
        self.add_body("quit")
        self.assertRaises(SystemExit, self.world.run)
        self.assertEqual(self.world.run(), Ending.IDLE)
        self.assertIn("interrupted", self.lines[0])


class AsyncActions(WorldTest):
    """Under a blocking run."""

    def run_world(self):
        return self.world.run()

    def play(self, body, rest=""):
        self.add_body(body, rest)
        self.assertEqual(self.run_world(), Ending.IDLE)
        return self.lines

    def test_they_overlap_and_may_use_the_world(self):
        barrier = asyncio.Barrier(2)

        @self.world.action
        async def meet(name, *, agent):
            await barrier.wait()
            self.world.add_belief(agent, "met", name)
            return name.upper()

        self.play("(meet(a, A); .print(A)) |&| (meet(b, B); .print(B)); .print(.count(met(_)))")
        self.assertEqual(sorted(self.lines), ["2", "A", "B"])

    def test_an_exception_has_its_traceback(self):
        @self.world.action
        async def broken():
            await asyncio.sleep(0)
            raise OSError("no route")

        self.assertRegex(self.play("broken")[0], "(?s)OSError: no route\nTraceback.*in broken")

    def test_a_timeout_cancels_the_task(self):
        self.world, ends = self.new_world(), []

        @self.world.action
        async def slow():
            try:
                await asyncio.sleep(60)
            except asyncio.CancelledError:
                ends.append("cancelled")
                raise

        self.play("slow", TIMED)
        self.assertEqual((ends, self.lines[0][:6]), (["cancelled"], "failed"))

    def test_a_busy_agent_does_not_starve_them(self):
        self.world.action("nap")(lambda: asyncio.sleep(0.001))
        self.world.add_agent("bob", "!spin. !go. +!spin <- !spin. +!go <- nap; .stopMAS.")
        self.assertEqual(self.run_world(), Ending.STOPPED)


class AsyncActionsInALoop(AsyncActions):
    def run_world(self):
        return asyncio.run(self.world.run_async())


class EventLoops(WorldTest):
    def test_a_cancelled_run_can_go_on(self):
        async def main():
            gate = asyncio.Event()
            self.world.action("enter")(gate.wait)
            self.add_body("enter; .print(inside)")
            with self.assertRaises(TimeoutError):
                await asyncio.wait_for(self.world.run_async(), 0.05)
            self.assertRaisesRegex(tenet.Error, "run_async", self.world.run)
            gate.set()
            return await self.world.run_async()

        self.assertEqual((asyncio.run(main()), self.lines), (Ending.IDLE, ["inside"]))

    def test_other_tasks_may_use_the_world_while_it_waits(self):
        async def main():
            self.world.add_agent("bob", "+news(N) <- .print(N); .stopMAS.")
            self.world.keep_alive()
            run = asyncio.create_task(self.world.run_async())
            await asyncio.sleep(0.01)
            self.world.add_belief("bob", "news", 1)
            return await run

        self.assertEqual((asyncio.run(main()), self.lines), (Ending.STOPPED, ["1"]))

    def test_steps_give_them_turns_and_closing_cancels_them(self):
        ends = []

        @self.world.action
        async def nap(seconds):
            try:
                await asyncio.sleep(seconds)
            finally:
                ends.append(seconds)

        self.add_body("nap(0); nap(60)")
        for _ in range(20):
            self.world.step()
        self.assertEqual(ends, [0])
        self.assertRaisesRegex(tenet.Error, "another event loop", asyncio.run,
                               self.world.run_async())
        self.world.close()
        self.assertEqual(ends, [0, 60])
