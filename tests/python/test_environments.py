import os
import subprocess
import sys
from pathlib import Path

import tenet
from support import WorldTest

ROOM = """
    import asyncio
    import tenet

    print("noise on import")

    class Room(tenet.Environment):
        def __init__(self):
            self.add_percept("light(off)")

        def start(self, size):
            self.add_percept("size", size, agent=self.agents()[0])

        @tenet.action
        def switch(self, *, agent):
            self.set_percepts(["light(on)"])
            return agent

        @tenet.action("start")
        async def boil(self, litres):
            await asyncio.sleep(0.01)
            self.remove_percepts("light", tenet.ANY)
            return litres * 2

        @tenet.action
        def wait(self, *, action):
            self.hold(action)
            self.after(3600, lambda: self.finish(action, round(self.elapsed)))
            return tenet.LATER

        @tenet.action
        def trip(self):
            raise OSError("fuse")

        def stop(self):
            open(__file__ + ".stopped", "w").close()
"""
VISITOR = """
    !go.
    +!go : light(off) & size(S)
       <- switch(Who); ?light(L); start(S, Twice); wait(T);
          .print([Who, L, Twice, .count(light(_)), T]); !try(trip); !try(fly); .stopMAS.
    +!try(Action) <- Action.
    -!try(_)[error_msg(Why)] <- .print(Why).
"""
EXPECTED = (r'(?s)\["bob",on,8,0,3600\]\n.*OSError: fuse\nTraceback.*in trip'
            r".*no action named fly")


class Environments(WorldTest):
    def setUp(self):
        super().setUp()
        self.write("room.py", ROOM)
        self.write("bob.asl", VISITOR)
        self.write("room.mas2j", "MAS room { environment: Room(4) agents: bob; }")

    def name_in_toml(self, target):
        self.write("tenet.toml", f'[environments.Room]\npython = "{target}"')

    def tenet_run(self):
        environment = {name: value for name, value in os.environ.items() if name != "TENET_PYTHON"}
        return subprocess.run(
            [Path(sys.executable).with_name("tenet"), "run", "--clock", "virtual", self.folder],
            capture_output=True, text=True, timeout=60, env=environment)

    def test_in_this_process(self):
        names = {"__file__": str(self.folder / "room.py"), "print": len}
        exec(compile((self.folder / "room.py").read_text(), "room.py", "exec"), names)
        self.world.set_environment(names["Room"]())
        self.world.load(self.folder)
        self.assertEqual(self.world.run(), tenet.Ending.STOPPED)
        self.assertRegex("\n".join(self.lines), EXPECTED)
        self.assertTrue((self.folder / "room.py.stopped").exists())

    def test_as_a_program_of_the_command(self):
        self.name_in_toml("room.py:Room")
        result = self.tenet_run()
        self.assertEqual((result.returncode, result.stderr), (0, "noise on import\n"))
        self.assertRegex(result.stdout, EXPECTED)
        self.assertTrue((self.folder / "room.py.stopped").exists())

    def test_as_a_program_of_a_world(self):
        self.write("room.py", ROOM.replace("print", "len"))
        self.name_in_toml("room.py:Room")
        self.world.load(self.folder)
        self.assertEqual(self.world.run(), tenet.Ending.STOPPED)
        self.assertRegex("\n".join(self.lines), EXPECTED)

    def test_a_wrong_file_or_class_is_named(self):
        for target, words in [("hall.py:Room", "no file .*hall.py"),
                              ("room.py:Hall", "named Hall")]:
            self.name_in_toml(target)
            result = self.tenet_run()
            self.assertNotEqual(result.returncode, 0)
            self.assertRegex(result.stderr, words)

    def test_a_start_that_raises(self):
        class Broken(tenet.Environment):
            def start(self):
                raise OSError("no device")

        self.world.set_environment(Broken())
        self.assertRaisesRegex(tenet.Error, "(?s)no device.*Traceback", self.world.run)

    def test_the_agent_in_the_place_that_java_gives_it_is_refused(self):
        environment = tenet.Environment()
        self.world.set_environment(environment)
        self.play("true")
        self.assertRaisesRegex(TypeError, "agent='bob'", environment.add_percept, "bob", "at(1)")

    def test_an_environment_serves_one_world(self):
        environment = tenet.Environment()
        self.world.set_environment(environment)
        self.assertRaisesRegex(tenet.Error, "one world", self.new_world().set_environment,
                               environment)

    def test_steps(self):
        log = []

        class Track(tenet.SteppedEnvironment):
            @tenet.action
            def run(self, metres, *, agent):
                log.append(f"{agent} {metres}")

            def steps_for(self, action):
                return action.args[0]

            def end_step(self, step):
                log.append((step, round(self.elapsed)))

        self.world.set_environment(Track(interval=10))
        self.world.add_agent("hare", "!go. +!go <- run(1); run(1).")
        self.world.add_agent("snail", "!go. +!go <- run(2).")
        self.world.run()
        self.assertEqual(log, ["hare 1", (1, 10), "snail 2", "hare 1", (2, 20)])
