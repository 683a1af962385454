"""Environments that are programs of their own, named in tenet.toml."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

from workspace import ROOT, TENET, WorkspaceTest

WAREHOUSE = Path(TENET).with_name("warehouse")

PRELUDE = """
import json, os, sys, threading, time

def say(message):
    print(json.dumps(message), flush=True)

def requests():
    for line in sys.stdin:
        request = json.loads(line)
        if request["type"] != "stop":
            yield request
"""
TRY = "+!try(Step) <- Step; .print(ok). -!try(_)[error_msg(Why)] <- .print(Why)."


class EnvironmentTest(WorkspaceTest):
    def project(self, agent, program, settings="", agents="a;", environment="my.Place"):
        self.write("a.asl", agent, TRY)
        self.write("p.mas2j", f"MAS p {{ environment: {environment} agents: {agents} }}")
        self.write("place.py", PRELUDE + textwrap.dedent(program))
        self.write("tenet.toml", "[environments.Place]",
                   f'command = ["{sys.executable}", "place.py"]', settings)

    def lines(self, *flags, status=0):
        self.done = self.tenet("run", ".", *(flags or ("--clock", "virtual")))
        self.assertEqual(self.done.returncode, status, self.done.stderr)
        return [line.split("] ", 1)[1] for line in self.done.stdout.splitlines()]

    def test_terms_arrive_and_return_as_they_are(self):
        self.project(
            r'!g. +!g <- echo([1.5, "a\nb é", ns::~p(x)[k], { .print(1) }, 1e400], Out);'
            ".print(Out); ?given(G); .print(G).",
            """
            for r in requests():
                if r["type"] == "start":
                    say({"id": r["id"], "add": [{"name": "given", "arguments": [r["arguments"]]}]})
                else:
                    say({"id": r["id"], "result": {"name": "echo",
                                                   "arguments": [r["arguments"][0]] * 2}})
            """, environment='my.Place(2, fast, "x y")')
        self.assertEqual(
            self.tenet("run", ".").stdout,
            '[a] [1.5,"a\nb é",ns::~p(x)[k],{ .print(1) },Infinity]\n[a] [2,fast,"x y"]\n')

    def test_text_in_an_object_is_never_code(self):
        self.project("+said(What) <- .print(What).", """
            for r in requests():
                said = {"name": "said", "arguments": ['"); .stopMAS(3); ("']}
                say({"id": r["id"], "add": [said]})
            """)
        self.assertEqual(self.lines(), ['"); .stopMAS(3); ("'])

    def test_percepts_may_be_for_one_agent(self):
        self.project("+see(X) <- .print(X). -see(X) <- .print(not_, X).", """
            for r in requests():
                if r["type"] == "start":
                    say([{"agent": name, "set": [f"see({name})"]} for name in r["agents"]]
                        + [{"id": r["id"], "add": ["see(sky)"], "after": 1000, "timer": "t"}])
                else:
                    say({"id": r["id"], "agent": "a2", "remove": ["see(_)"]})
            """, agents="a #2;")
        self.assertEqual(self.lines(), ["sky", "a1", "sky", "a2", "not_a2"])

    def test_a_slow_program_changes_nothing_on_the_virtual_clock(self):
        self.project(
            "!g. !count(0). +!g <- go; ?n(N); .print(N)."
            "+!count(3000). +!count(N) <- -+n(N); !count(N + 1).", """
            for r in requests():
                time.sleep(float(os.environ["DELAY"]))
                say({"id": r["id"]})
            """, 'env = { DELAY = "${DELAY}" }')
        seen = []
        for delay in ("0", "0.2"):
            self.environment["DELAY"] = delay
            seen.append(self.lines())
        self.assertEqual(seen[0], seen[1])
        self.assertLess(int(seen[0][0]), 2999)

    def test_an_action_may_end_later_or_be_cancelled(self):
        self.project(
            "!slow. !stuck. +!slow <- slow; .drop_intention(stuck); .print(done). +!stuck <- stuck."
            "+cancelled <- .print(cancelled).", """
            for r in requests():
                if r["type"] == "action":
                    say({"id": r["id"], "later": True})
                    if r["name"] == "slow":
                        threading.Timer(0.1, say, [{"id": r["id"]}]).start()
                else:
                    say({"id": r["id"], "add": ["cancelled"] if r["type"] == "cancel" else []})
            """)
        self.assertEqual(self.lines("--clock", "real"), ["done", "cancelled"])

    def test_it_may_keep_an_idle_world_alive(self):
        self.project("+news <- .print(news).", """
            for r in requests():
                say({"id": r["id"], "keep_alive": True})
                threading.Timer(0.1, say, [{"add": ["news"], "keep_alive": False}]).start()
            """)
        self.assertEqual(self.lines(), ["news"])

    def test_steps_come_when_all_have_acted(self):
        self.project(
            "!g. +!g <- .my_name(Me); !try({ play(Me) }); ?step(N); .print(N).", """
            for r in requests():
                answer = {"id": r["id"]}
                if r["type"] == "step":
                    answer["set"] = [f"step({r['step']})"]
                    answer["outcomes"] = [{"ok": each["agent"] == "a1", "message": "too late"}
                                          for each in r["actions"]]
                say(answer)
            """, "steps = {}", agents="a #2;")
        self.assertEqual(self.lines(), ["ok", "1", "too late", "1"])

    def test_a_java_internal_action_goes_to_it_only_as_a_step(self):
        program = """
            for r in requests():
                say({"id": r["id"], "result": {"name": r.get("name", "x"), "arguments": [7]}})
            """
        self.project("!g. +!g <- my.lucky(N); .print(N).", program)
        self.assertEqual(self.lines(), ["7"])
        self.assertNotIn("Java", self.tenet("check", ".").stderr)
        self.project("!g. +!g : my.lucky(N) <- .print(N).", program)
        self.lines(status=2)
        self.assertIn("a.asl:1:11: error: the internal action my.lucky is a Java", self.done.stderr)

    def test_one_that_dies_fails_its_actions_and_the_agents_go_on(self):
        self.project("!g. +!g <- !try({ one }); !try({ two }); .wait(1h); .print(alive).", """
            for r in requests():
                if r["type"] == "action":
                    sys.exit("out of ink")
                say({"id": r["id"], "keep_alive": True, "after": 1000})
            """)
        self.assertEqual(self.lines(status=1), ["the environment Place has exited"] * 2 + ["alive"])
        self.assertIn("out of ink\nerror: the environment Place has exited\n", self.done.stderr)

    def test_nonsense_is_named_and_the_next_answer_counts(self):
        cases = {
            "debugging": "line 2, `debugging`",
            '{"id": 2, "okay": true}': '"okay" is none of the members',
            '{"id": 9}': '"id" is not that of a request',
            '{"ok": true}': 'an answer needs an "id"',
            '{"id": 2, "add": ["at(X)"]}': "the percept at(V0) holds a variable",
            '{"id": 2, "add": ["at("]}': "expected",
            '{"id": 2, "add": "at"}': '"add" is not an array',
            '{"id": 2, "takes": -1}': '"takes" is not a number of milliseconds',
            "[" * 5000: "nest",
        }
        for line, cause in cases.items():
            with self.subTest(line[:30]):
                self.project("!g. +!g <- !try({ one }); !try({ two }).", f"""
                    for r in requests():
                        print({line!r}, flush=True) if r["id"] == 2 else say({{"id": r["id"]}})
                    """)
                failure, success = self.lines(status=1)
                self.assertIn("wrote nonsense", failure)
                self.assertIn(cause, self.done.stderr)
                self.assertEqual(success, "ok")

    def test_lines_may_end_as_on_windows(self):
        self.project("+ready <- .print(ready).", r"""
            for r in requests():
                print('\ufeff{"id": 1, "add": ["ready"]}\r\n\r', flush=True)
            """, 'env = { PYTHONUTF8 = "1" }')
        self.assertEqual(self.lines(), ["ready"])

    def test_a_program_that_cannot_start_ends_the_run(self):
        self.project("!g. +!g <- .print(ran).", "")
        self.write("tenet.toml", "[environments.Place]", 'command = "./missing"')
        self.assertEqual(self.lines(status=2), [])
        self.assertIn("cannot run ./missing: No such file", self.done.stderr)
        for program in ("import missing", "say({'id': 1, 'ok': False, 'message': 'no map'})"):
            self.project("!g. +!g <- .print(ran).", program)
            self.assertEqual(self.lines(status=2), [])
            self.assertIn("the environment did not start", self.done.stderr)

    def test_it_gets_no_secret_but_its_own_and_leaks_none(self):
        self.environment.update(PLACE_KEY="hunter2hunter2", OTHER_KEY="unrelated")
        self.project("+saw(X) <- .print(X).", """
            for r in requests():
                keys = [os.environ.get(name, "none") for name in ("PLACE_KEY", "OTHER_KEY")]
                print(keys, file=sys.stderr)
                say({"id": r["id"], "add": [{"name": "saw", "arguments": [keys]}]})
            """, 'env = { PLACE_KEY = "${PLACE_KEY}" }')
        self.assertEqual(self.lines(), ['["[secret]","none"]'])
        self.assertEqual(self.done.stderr, "['[secret]', 'none']\n")

    def test_one_that_will_not_stop_is_ended(self):
        self.project("+pid(Id) <- .print(Id); .stopMAS.", """
            say({"id": json.loads(input())["id"], "add": [f"pid({os.getpid()})"]})
            time.sleep(60)
            """)
        self.assertRaises(ProcessLookupError, os.kill, int(self.lines()[0]), 0)

    def test_after_a_restart_the_new_percepts_replace_the_stored(self):
        self.project('+at(X) <- .print("+", X). -at(X) <- .print("-", X).', """
            for r in requests():
                say({"id": r["id"], "set": ["at(home)", f"at({os.environ['AT']})"]})
            """, 'env = { AT = "${AT}" }')
        for place, changes in (("one", ["+home", "+one"]), ("two", ["-one", "+two"])):
            self.environment["AT"] = place
            self.assertEqual(self.lines("--state", "a.db"), changes)

    def test_the_warehouse_runs_alike_inside_its_program_and_behind_tenet(self):
        example = ROOT / "examples/warehouse"
        self.environment["WAREHOUSE"] = str(WAREHOUSE)
        expected = (example / "expected.txt").read_text()
        self.assertEqual(subprocess.check_output([WAREHOUSE, example], text=True), expected)
        done = self.tenet("run", str(example), "--clock", "virtual")
        self.assertEqual(done.stdout + done.stderr, expected)
