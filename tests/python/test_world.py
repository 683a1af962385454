import contextlib
import copy
import gc
import io
import threading
import time
import weakref
from datetime import timedelta

import numpy
import tenet
from support import WorldTest
from tenet import ANY, Atom, Ending, Literal

COUNTER = "n(0). !tick. +!tick : n(N) <- .wait(1000); -+n(N + 1); !tick."


class Basics(WorldTest):
    def test_output_goes_through_sys_stdout_and_failures_through_sys_stderr(self):
        out, err = io.StringIO(), io.StringIO()
        with tenet.World() as world, contextlib.redirect_stdout(out), \
                contextlib.redirect_stderr(err):
            world.add_agent("zoë", '!go. +!go <- .print("héllo"); !missing.')
            self.assertEqual((world.run(), world.exit_status), (Ending.IDLE, 1))
        self.assertEqual(out.getvalue(), "[zoë] héllo\n")
        self.assertIn("missing", err.getvalue())

    def test_beliefs_goals_and_queries(self):
        self.world.load(self.write("bob.asl", "+!greet(Who) : likes(Who, N) <- .print(Who, N)."))
        self.world.add_belief("bob", "likes(ann, 1)")
        self.world.add_belief("bob", "likes", Atom("cy"), 2)
        self.world.add_goal("bob", Literal("greet", Atom("cy")))
        self.world.run()
        self.assertEqual(self.lines, ["cy2"])
        [solution] = self.world.query("bob", "likes(Who, N) & N < 2")
        self.assertEqual(solution, {"Who": "ann", "N": 1})
        self.assertIn("likes(ann,1)", solution.text)
        self.world.remove_belief("bob", "likes(ann, _)")
        self.assertEqual(self.world.find("bob", "likes", ANY, ANY), [Literal("likes", "cy", 2)])

    def test_beliefs_in_bulk(self):
        self.world.add_agent("bob", "")
        self.world.add_beliefs("bob", "edge", ((n, n + 1) for n in range(10_000)))
        self.world.add_beliefs("bob", "edge", numpy.array([[-1, 0]]))
        self.world.add_beliefs("bob", "name", ["X", "Y"])
        self.world.add_beliefs("bob", ["edge(-2, -1)", Literal("edge", -3, -2)])
        with self.assertRaises(TypeError):
            self.world.add_beliefs("bob", "edge", [(-4, -3), (object(), 1)])
        with self.assertRaisesRegex(TypeError, "in a list"):
            self.world.add_beliefs("bob", "edge(1, 2)")
        self.assertEqual(self.world.query("bob", ".count(edge(_, _), N)"), [{"N": 10_003}])
        self.assertCountEqual(self.world.query("bob", "name(N)"), [{"N": "X"}, {"N": "Y"}])

    def test_limits_of_time(self):
        self.world.add_agent("bob", COUNTER)
        self.assertEqual(self.world.run(2.5), Ending.TIME_UP)
        self.assertEqual(self.world.run(timedelta(minutes=1)), Ending.TIME_UP)
        self.assertEqual((self.world.elapsed, self.world.query("bob", "n(N)")), (62.5, [{"N": 62}]))
        self.world.advance(0.5)
        self.assertEqual(self.world.elapsed, 63)
        for wrong in (-1, float("nan"), "1s"):
            self.assertRaises(ValueError, self.world.run, wrong)

    def test_the_real_clock(self):
        world = self.new_world()
        world.add_agent("bob", "!go. +!go <- .wait(100); .stopMAS(0, 3).")
        start = time.monotonic()
        self.assertEqual(world.run(0.01), Ending.TIME_UP)
        self.assertEqual((world.run(), world.exit_status), (Ending.STOPPED, 3))
        self.assertGreaterEqual(time.monotonic() - start, 0.09)

    def test_steps_and_blocked_intentions(self):
        self.world.add_agents("ant", "!go. +!go <- .wait(food).", 2)
        while self.world.step():
            pass
        self.assertEqual(self.world.agents(), ["ant1", "ant2"])
        self.assertEqual([each.code for each in self.world.blocked()], ["blocked"] * 2)

    def test_a_seed_repeats_a_run(self):
        for seed in (7, 7, 8):
            world = self.new_world(seed=seed)
            world.add_agent("bob", "!go. +!go <- .print(math.random).")
            world.run()
            self.assertEqual((world.seed, world.has_drawn_random_numbers), (seed, True))
        self.assertEqual([line == self.lines[0] for line in self.lines], [True, True, False])

    def test_the_trace(self):
        entries = []
        self.world.on_trace(entries.append)
        self.play("+done")
        [added] = [each for each in entries if each.kind == "belief"]
        self.assertEqual((added.agent, added.to, added.subject[:4]), ("bob", "added", "done"))

    def test_a_store_keeps_a_plan_in_the_middle(self):
        for _ in range(2):
            with self.new_world(virtual_clock=True, state=self.folder / "state.db") as world:
                world.add_agent("bob", COUNTER)
                world.run(2.25)
                count = world.query("bob", "n(N)")
        self.assertEqual(count, [{"N": 4}])
        with self.new_world(state=tenet.State(self.folder / "state.db", fresh=True)) as world:
            world.add_agent("bob", COUNTER)
            self.assertEqual(world.query("bob", "n(N)"), [{"N": 0}])

    def test_snapshots_and_copies(self):
        self.world.add_agent("bob", COUNTER)
        self.world.run(1.5)
        snapshot, other = self.world.snapshot(), copy.deepcopy(self.world)
        self.world.run(5)
        other.run(1)
        self.assertEqual(other.query("bob", "n(N)"), [{"N": 2}])
        for world in (self.world, other):
            world.restore(snapshot)
            self.assertEqual((world.elapsed, world.query("bob", "n(N)")), (1.5, [{"N": 1}]))
        with self.assertRaisesRegex(tenet.Error, "another world"):
            self.new_world().restore(snapshot)

    def test_a_copy_has_its_own_handlers(self):
        self.world.action("ask")(lambda: "original")
        self.add_body("ask(X); .print(X)")
        other = self.world.copy()
        other.action("ask")(lambda: "copy")
        other.run()
        self.world.run()
        self.assertEqual(self.lines, ["copy", "original"])

    def test_a_portrait(self):
        self.play('+note("<b>&"); !rest', "desire rest. +!rest <- .wait(dawn).")
        portrait = self.world.portrait("bob")
        self.assertEqual([each.args for each in portrait.beliefs], [("<b>&",)])
        self.assertEqual([(each.goal, each.status) for each in portrait.desires],
                         [("rest", "intended")])
        self.assertIn('note("<b>&")  source(self)', str(portrait))
        self.assertIn("&lt;b&gt;&amp;", portrait._repr_html_())
        self.assertNotIn("<b>", portrait._repr_html_())
        self.world.add_beliefs("bob", "n", range(1000))
        self.assertIn("and 901 more", str(self.world.portrait("bob")))


class Hooks(WorldTest):
    def test_choosing_a_plan_and_revising_beliefs(self):
        class Contrary:
            def select_plan(self, agent, event, labels):
                return labels[-1]

            def revise_beliefs(self, agent, revision):
                revision.added = [each for each in revision.added if each.name != "rumour"]

        self.world.define_agent_class("Contrary", Contrary())
        self.write("bob.asl", "!go. @a +!go. @b +!go <- +rumour(1); +fact(1).")
        self.world.load(self.write("m.mas2j", "MAS m { agents: bob agentClass Contrary; }"))
        self.world.run()
        self.assertEqual([each.name for each in self.world.portrait("bob").beliefs], ["fact"])

    def test_choosing_events_and_intentions(self):
        self.world.add_agent("bob", "+!say(N) <- .print(N); .print(N).")
        self.world.set_hooks(
            "bob", select_event=lambda agent, events: max(events, key=lambda e: e.literal.args),
            select_intention=lambda agent, ready: min(ready, key=lambda each: each.id))
        for number in (1, 3, 2):
            self.world.add_goal("bob", "say", number)
        self.world.run()
        self.assertEqual(self.lines, list("332211"))

    def test_a_bad_hook_is_reported_and_the_usual_choice_is_made(self):
        self.world.add_agent("bob", "!go. +!go <- .print(a). +!go <- .print(b).")
        self.assertRaisesRegex(TypeError, "select_plan", self.world.set_hooks, "bob", pick=min)
        self.world.set_hooks("bob", select_plan=lambda *_: 2)
        self.world.run()
        self.assertEqual(self.lines, ["a"])
        self.assertIn("one of its choices", self.problems[0].text)

    def test_a_policy(self):
        self.world.add_agent("bob", """
            desire serve(Order) when order(Order, Worth) utility Worth conflicts serve(_).
            order(tea, 2). !rush.
            +!rush <- .wait(1s); +order(coffee, 3).
            +!serve(Order) <- .wait(1min); .print(Order).""")
        snapshot = self.world.snapshot()
        for policy, first in [("bold", "tea"), (lambda it: it.candidate_utility > 4, "tea"),
                              (lambda it: tenet.Verdict(it.is_outranked, "why not"), "coffee")]:
            self.world.restore(snapshot)
            self.world.reconsider("bob", policy)
            self.world.run()
            self.assertEqual(self.lines[-2], first)


class Misuse(WorldTest):
    def test_bad_input_leaves_the_world_usable(self):
        for call, error, words in [
                (lambda: self.world.add_agent("bob", "+!go <- ."), tenet.Error, "bob:1:9"),
                (lambda: self.world.add_agent("bob", self.folder), TypeError, "must be a str"),
                (lambda: self.world.load(self.folder / "no.asl"), tenet.Error, "no.asl"),
                (lambda: self.world.add_goal("nobody", "go"), tenet.Error, "nobody"),
                (lambda: self.world.add_belief("bob", 3), TypeError, "Literal"),
                (lambda: self.world.add_belief("bob", "p(1)", 2), TypeError, "plain name"),
                (lambda: self.world.action(lambda: 1), TypeError, "no name"),
                (lambda: self.world.internal_action(print), tenet.Error, "built in"),
                (lambda: self.world.finish("go"), TypeError, "Action"),
                (lambda: tenet.World(seed=-1), ValueError, "seed")]:
            self.assertRaisesRegex(error, words, call)
        self.assertEqual(self.play(".print(fine)"), ["fine"])

    def test_a_closed_world_can_only_be_read(self):
        self.play("+done")
        self.world.close()
        for call in (self.world.run, self.world.step, lambda: self.world.add_goal("bob", "go")):
            self.assertRaisesRegex(tenet.Error, "closed", call)
        self.assertEqual(self.world.query("bob", "done"), [{}])

    def test_a_callback_cannot_run_or_close_its_world(self):
        @self.world.action
        def meddle():
            for call in (self.world.run, self.world.step, self.world.close):
                self.assertRaisesRegex(tenet.Error, "is running", call)
            self.world.add_belief("bob", "touched")

        @self.world.internal_action
        def peek():
            self.assertRaisesRegex(tenet.Error, "middle", self.world.add_belief, "bob", "more")
            return len(self.world.query("bob", "touched"))

        self.assertEqual(self.play("meddle; .peek(N); .print(N)"), ["1"])

    def test_an_exception_from_an_observer_ends_the_run_and_loses_nothing(self):
        @self.world.on_output
        def show(output):
            self.lines.append(output.text)
            if output.text == "a":
                raise BrokenPipeError

        self.add_body(".print(a); .wait(10); .print(b)")
        self.assertRaises(BrokenPipeError, self.world.run)
        self.assertEqual((self.world.run(), self.lines), (Ending.IDLE, ["a", "b"]))

    def test_cycles_through_callbacks_are_collected(self):
        def tangle():
            world, environment = tenet.World(), tenet.Environment()
            environment.world = world
            environment.after(9, lambda: world)
            world.set_environment(environment)
            world.action("a")(lambda: world)
            world.on_trace(lambda entry: world)
            world.add_agent("bob", "")
            world.set_hooks("bob", select_plan=lambda *_: world)
            world.step()
            world.post(lambda: world)
            return [weakref.ref(each) for each in (world, world._native, environment)]

        references = tangle()
        gc.collect()
        self.assertEqual([each() for each in references], [None] * 3)
        self.assertEqual([each for each in gc.get_objects() if type(each) is tenet.Environment], [])


class Threads(WorldTest):
    def start(self, world):
        started, endings = threading.Event(), []
        world.post(started.set)
        thread = threading.Thread(target=lambda: endings.append(world.run()), daemon=True)
        thread.start()
        started.wait()

        def stop():
            world.interrupt()
            thread.join()
            return endings
        return stop

    def test_another_thread_is_refused_but_may_post_and_interrupt(self):
        self.world.add_agent("bob", "!spin. +!spin <- !spin. +!say(X) <- .print(X).")
        copies = [self.world.copy() for _ in range(3)]
        stop = self.start(self.world)
        for call in (self.world.run, self.world.agents, self.world.close, copies[0].run):
            self.assertRaisesRegex(tenet.Error, "another thread", call)
        del call, copies
        gc.collect()
        self.world.post(self.world.add_goal, "bob", "say(hello)")
        while not self.lines:
            time.sleep(0.001)
        self.assertEqual((stop(), self.lines), ([Ending.INTERRUPTED], ["hello"]))

    def test_python_runs_while_a_call_is_in_the_runtime(self):
        self.world.add_agent("bob", "")
        ticks, done = [], threading.Event()

        def tick():
            while not done.wait(0.001):
                ticks.append(self.world._native.is_free())

        thread = threading.Thread(target=tick)
        thread.start()
        for _ in range(100):
            self.world.query("bob", ".range(N, 1, 200000) & N < 0")
            if False in ticks:
                break
        done.set()
        thread.join()
        self.assertIn(False, ticks)

    def test_a_world_that_is_kept_alive_waits_for_input(self):
        self.world.keep_alive()
        self.assertEqual(self.start(self.world)(), [Ending.INTERRUPTED])
        self.world.keep_alive(False)
        self.assertEqual(self.world.run(), Ending.IDLE)

    def test_callbacks_stay_on_the_thread_of_the_run(self):
        world, threads = self.new_world(threads=4), set()
        world.internal_action(".note")(lambda: threads.add(threading.get_ident()))
        world.add_agents("ant", "!go(50). +!go(0) <- .note. +!go(N) <- !go(N - 1).", 5000)
        world.run()
        self.assertEqual(threads, {threading.get_ident()})
