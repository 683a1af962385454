"""Ctrl-C and the end of the interpreter, each in a process of its own."""

import textwrap
import unittest

from support import run_python

PRELUDE = """
import asyncio, os, signal, threading, time, tenet
signal.signal(signal.SIGINT, signal.default_int_handler)
world = tenet.World()

def press_soon():
    threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()

def interrupted(run=world.run):
    world.post(press_soon)
    try:
        run()
    except KeyboardInterrupt:
        return signal.getsignal(signal.SIGINT) is signal.default_int_handler
"""
SPIN = "!spin. +!spin : done <- .print(finished). +!spin <- {}; !spin."


class Process(unittest.TestCase):
    def assert_prints(self, source, expected):
        result = run_python(PRELUDE + textwrap.dedent(source))
        self.assertEqual((result.returncode, result.stdout, result.stderr), (0, expected, ""))

    def test_ctrl_c_stops_a_run_and_no_goal_fails(self):
        for step in ("true", ".wait(5)", "quick", ".quick", "nap"):
            with self.subTest(step):
                self.assert_prints(f"""
                    world.action("quick")(lambda: None)
                    world.internal_action(".quick")(lambda: None)
                    world.action("nap")(lambda: asyncio.sleep(0.001))
                    world.add_agent("bob", {SPIN.format(step)!r})
                    print(interrupted(), interrupted())
                    world.add_belief("bob", "done")
                    print(world.run())
                """, "True True\n[bob] finished\nEnding.IDLE\n")

    def test_ctrl_c_cuts_a_long_action_short_and_the_others_wait(self):
        self.assert_prints("""
            naps = [60]
            world.action("nap")(lambda: time.sleep(naps.pop() if naps else 0))
            world.add_agents("ant", '!go. +!go <- nap; .print(rested). -!go <- .print(woken).', 2)
            print(interrupted(), world.run())
        """, "[ant1] woken\n[ant2] rested\nTrue Ending.IDLE\n")

    def test_ctrl_c_cuts_an_endless_internal_action_short(self):
        self.assert_prints("""
            @world.internal_action
            def stuck():
                while True:
                    pass
            world.add_agents("ant", '!go. +!go <- .stuck. -!go.', 100)
            print(interrupted(), world.run())
        """, "True Ending.IDLE\n")

    def test_ctrl_c_in_an_event_loop(self):
        self.assert_prints(f"""
            world.add_agent("bob", {SPIN.format("true")!r})
            print(interrupted(lambda: asyncio.run(world.run_async())))
            world.add_belief("bob", "done")
            world.run()
        """, "True\n[bob] finished\n")

    def test_exit_while_a_daemon_thread_runs_a_world(self):
        for step in ("true", ".wait(5)", "quick", ".slow"):
            with self.subTest(step):
                self.assert_prints(f"""
                    world.action("quick")(lambda: None)
                    world.internal_action(".slow")(lambda: time.sleep(0.01))
                    world.add_agent("bob", {SPIN.format(step)!r})
                    threading.Thread(target=world.run, daemon=True).start()
                    time.sleep(0.05)
                """, "")

    def test_a_world_that_was_left_open_is_closed_at_exit(self):
        self.assert_prints("""
            class Room(tenet.Environment):
                def stop(self):
                    print("stopped")
            world.set_environment(Room())
            world.action("nap")(lambda: asyncio.sleep(60))
            world.add_agent("bob", "!go. +!go <- nap.")
            world.run(0.05)
        """, "stopped\n")
