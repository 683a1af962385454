"""Projects with artifacts and organisations: bad files, crashes, threads and explanations."""

import shutil
import signal
import subprocess
import sys

from workspace import ROOT, TENET, WorkspaceTest

KITCHEN = ROOT / "examples/kitchen"


class KitchenTest(WorkspaceTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(KITCHEN, self.folder, dirs_exist_ok=True)

    def edit(self, name, old, new):
        """Returns the number of the line that changed."""
        text = (KITCHEN / name).read_text()
        self.assertIn(old, text)
        (self.folder / name).write_text(text.replace(old, new, 1))
        return text.count("\n", 0, text.index(old)) + 1

    def assert_refused(self, name, cases):
        for old, new, rule in cases:
            with self.subTest(new):
                line = self.edit(name, old, new)
                for command in ("check", "run"):
                    result = self.tenet(command, "kitchen.jcm")
                    self.assertEqual(result.returncode, 2, result.stderr)
                    self.assertRegex(result.stderr, f"(?m)^{name}:{line}:\\d+: error: .*{rule}")


class BadFiles(KitchenTest):
    def test_a_project_is_refused_with_its_line_and_rule(self):
        self.assert_refused("kitchen.jcm", [
            ("mas kitchen", "MAS kitchen", "expected 'mas'"),
            ("mas kitchen", "mas kitchen uses pantry", "cannot find 'pantry.jcm'"),
            ("workspace galley", "worksapce galley", "unknown section 'worksapce'"),
            ("agent ben", "agent ana", "agent 'ana' is defined twice"),
            ("agent ben: cook", "agent ben: crook", "cannot find 'crook.asl'"),
            ("chef { focus", "chef { goals: !go focus", "expected a goal"),
            ("chef { focus", "chef { instances: -1 focus", "whole number"),
            ("galley.oven", "galley.hob", "galley has no artifact 'hob'"),
            ("galley.oven", "gallery.oven", "no workspace or organisation 'gallery'"),
            ("Oven(1)", "Oven(Shelves)", "cannot hold a variable"),
            ("Oven(1)", "Oven(1", "never closed"),
            ("kitchen.xml", "scullery.xml", "cannot find 'scullery.xml'"),
            ("brigade: brigade", "brigade: army", "has no group 'army'"),
            ("players:", "responsible-for: lunch players:", "has no scheme 'lunch'"),
            ("players:", "group inner: brigade players:", "no subgroups of the type brigade"),
            ("ana baker", "ana chef", "no more than 1 of chef"),
            ("ana baker", "ana butler", "has no role 'butler'"),
            ("ana baker", "anna baker", "has no agent 'anna'"),
            ("ben saucier", "ana saucier", "not compatible with saucier"),
        ])

    def test_an_organisation_is_refused_with_its_line_and_rule(self):
        self.assert_refused("kitchen.xml", [
            ("</roles>", "</role>", "not well-formed XML"),
            ('<role id="cook"/>', '<role id="chef"/>', "role 'chef' is defined twice"),
            ('<role id="cook"/>', "<role/>", "needs the attribute 'id'"),
            ('<role id="cook"/>', '<rol id="cook"/>', "cannot hold 'rol'"),
            ('<role id="cook"/>', '<role id="cook"><extends role="baker"/></role>', "itself"),
            ('extends role="cook"', 'extends role="crook"', "has no role 'crook'"),
            ('min="1" max="1"', 'min="2" max="1"', "more than 'max'"),
            ('min="1" max="1"', 'min="one"', "whole number"),
            ('min="1" max="1"', 'mni="1"', "no attribute 'mni'"),
            ('"parallel"', '"together"', "no value for 'operator'"),
            ("30 minutes", "30 moments", "no length of time"),
            ('<goal id="sauce" ', '<goal id="bake" ', "goal 'bake' is defined twice"),
            ('"15 minutes"/>', '"1 day"><depends-on goal="serve"/></goal>', "in a cycle"),
            ('<goal id="bake"/>', '<goal id="fry"/>', "has no goal 'fry'"),
            ('mission="baking"', 'mission="frying"', "no scheme has the mission 'frying'"),
            ('role="chef" mission', 'role="cheff" mission', "has no role 'cheff'"),
        ])

    def test_what_only_jacamo_has_can_be_checked_but_not_run(self):
        for name, old, new in [
            ("kitchen.jcm", "Oven(1)", "tools.JavaOven(1)"),
            ("kitchen.jcm", "workspace galley", "platform: jade() workspace galley"),
            ("kitchen.xml", 'id="n1"', 'id="n1" condition="busy"'),
        ]:
            with self.subTest(new):
                shutil.copytree(KITCHEN, self.folder, dirs_exist_ok=True)
                line = self.edit(name, old, new)
                checked, ran = self.tenet("check", "."), self.tenet("run", ".")
                self.assertEqual((checked.returncode, ran.returncode), (0, 2))
                self.assertRegex(checked.stderr, f"{name}:{line}:\\d+: warning")
                self.assertRegex(ran.stderr, f"{name}:{line}:\\d+: error")

    def test_what_a_package_may_bring_is_missed_only_when_it_is_needed(self):
        for old, new, missing in [
            ("agent ben: cook", "agent ben: crook", "crook.asl"),
            ("kitchen.xml", "scullery.xml", "scullery.xml"),
            ("galley.oven", "gallery.oven", "gallery"),
        ]:
            with self.subTest(new):
                text = (KITCHEN / "kitchen.jcm").read_text().replace(old, new)
                self.write("kitchen.jcm", text.replace("{", '{ uses package: p "a:b:1"', 1))
                checked, ran = self.tenet("check", "kitchen.jcm"), self.tenet("run", ".")
                self.assertEqual((checked.returncode, ran.returncode), (0, 2))
                self.assertRegex(checked.stderr, f"warning: .* '{missing}'")
                self.assertRegex(ran.stderr, f"error: .* '{missing}'")

    def test_a_blank_in_a_file_name_is_skipped_with_a_warning(self):
        text = (KITCHEN / "kitchen.jcm").read_text().replace("ben: cook", "ben: cook.as l")
        self.write("kitchen.jcm", text.replace("kitchen.xml", "kitchen .xml"))
        result = self.tenet("run", ".", "--clock", "virtual")
        self.assertEqual(result.stdout, (KITCHEN / "expected.txt").read_text())
        for name in ("cook.asl", "kitchen.xml"):
            self.assertIn(f"warning: this is read as '{name}'", result.stderr)

    def test_an_artifact_that_cannot_start_ends_the_run(self):
        line = self.edit("kitchen.jcm", "Oven(1)", "Oven(1, 2)")
        result = self.tenet("run", ".")
        self.assertEqual((result.returncode, result.stdout), (2, ""))
        self.assertIn(f"kitchen.jcm:{line}: /main/galley/oven could not start", result.stderr)

    def test_entities_fetch_nothing(self):
        self.write("secret.txt", "hidden")
        text = (KITCHEN / "kitchen.xml").read_text().replace('id="cook"', 'id="&x;"')
        doctype = f'?><!DOCTYPE a [<!ENTITY x SYSTEM "file://{self.folder}/secret.txt">]>'
        self.write("kitchen.xml", text.replace("?>", doctype))
        result = self.tenet("check", "kitchen.xml")
        self.assertIn("'&x;' is no name", result.stderr)
        self.assertNotIn("hidden", result.stderr)

    def test_deep_nesting_is_refused(self):
        deep = '<goal id="g"><plan operator="choice">' * 50_000 + "</plan></goal>" * 50_000
        self.edit("kitchen.xml", '<goal id="sauce" ttf="15 minutes"/>', deep)
        self.assertIn("deeper than the limit", self.tenet("check", "kitchen.xml").stderr)

    def test_line_ends_and_a_byte_order_mark_change_nothing(self):
        for name in ("kitchen.jcm", "kitchen.xml"):
            text = (KITCHEN / name).read_text().replace("\n", "\r\n").replace("saucier", "saucière")
            (self.folder / name).write_bytes(text.encode("utf-8-sig"))
        result = self.tenet("run", ".", "--clock", "virtual")
        self.assertEqual(result.stdout, (KITCHEN / "expected.txt").read_text())


class Running(KitchenTest):
    def test_a_project_adds_to_those_that_it_uses(self):
        self.write("busy.jcm", "mas busy uses kitchen {",
                   "agent chef { goals: take_order(table3, flan) }",
                   "workspace galley { artifact oven: Oven(3) } }")
        output = self.tenet("run", "busy.jcm", "--clock", "virtual").stdout
        self.assertEqual(output.count("serves"), 3)
        self.assertNotIn("apologises", output)

    def test_why_follows_causes_through_artifacts(self):
        self.tenet("run", ".", "--clock", "virtual", "--trace", "t.jsonl")
        answer = self.tenet("why", "t.jsonl", "free(0)", "--agent", "chef").stdout
        for link in ("/main/galley/oven", "bake(pie,1200000)", "ana sent"):
            self.assertIn(link, answer)

    def test_a_scheme_survives_being_killed_half_way(self):
        self.edit("cook.asl", "20min", "400")
        self.write("cook.asl", (self.folder / "cook.asl").read_text().replace("10min", "100"))
        command = [TENET, "run", ".", "--state", "state.db"]
        lines = []
        for last in ("has the sauce", "hears that the pie"):
            with subprocess.Popen(command, cwd=self.folder, env=self.environment, text=True,
                                  stdout=subprocess.PIPE) as process:
                while not lines or last not in lines[-1]:
                    lines.append(process.stdout.readline())
                    self.assertTrue(lines[-1], lines)
                process.send_signal(signal.SIGKILL)
                lines += process.stdout.readlines()
            self.assertEqual(process.returncode, -signal.SIGKILL)
        self.assertNotIn("[chef] serves the tart at table2\n", lines)
        result = self.tenet("run", ".", "--state", "state.db")
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        lines += result.stdout.splitlines(keepends=True)
        self.assertIn("[chef] serves the tart at table2\n", lines)
        self.assertEqual(len(lines), len(set(lines)), "something was done twice")
        stored = self.tenet("show", "state.db").stdout
        for table in ("table1", "table2"):
            self.assertIn(f"goalState({table},serve,[chef],[chef],satisfied)", stored)

    def test_an_edit_to_a_stored_project_adds_only_what_is_new(self):
        self.tenet("run", ".", "--clock", "virtual", "--state", "state.db")
        self.edit("kitchen.jcm", "agent chef {", "agent guest { focus: galley.oven } agent chef {")
        self.write("guest.asl", "+free(N) <- .print(N).")
        result = self.tenet("run", ".", "--clock", "virtual", "--state", "state.db")
        self.assertEqual((result.stdout, result.stderr), ("[guest] 1\n", ""))


class Threads(WorkspaceTest):
    def test_the_output_is_the_same_on_any_number(self):
        self.write("p.jcm", "mas p { agent worker { instances: 300 focus: main.tally }",
                   "workspace main { artifact tally: Tally } }")
        self.write("Tally.asl", "last([]).",
                   "+!add(N, Before)[source(Who)] : last(Before) <- -+last([Who, N]).")
        self.write("worker.asl", "!go.",
                   "+!go <- for (.range(_, 1, 3)) {",
                   "  .count(.range(_, 1, 3000 * math.random), N);",
                   "  add(N, Before); .print(Before) }.")
        outputs = [
            self.tenet("run", ".", "--clock", "virtual", "--threads", count).stdout
            for count in ("1", "4")
        ]
        self.assertEqual(outputs[0].count("\n"), 900)
        self.assertEqual(outputs[0], outputs[1])


OVEN = """
import json, sys, time
print(json.dumps({"operations": ["init", "bake"]}), flush=True)
for line in sys.stdin:
    call = json.loads(line)
    reply = {"facts": ["free(1)"]}
    if call["name"] == "bake":
        reply = %s
    print(json.dumps(reply), flush=True)
"""


class Programs(KitchenTest):
    def run_with(self, reply, command="run"):
        self.write("oven.py", OVEN % reply)
        self.write("tenet.toml", "[artifacts.Oven]", f'command = ["{sys.executable}", "oven.py"]',
                   "timeout_seconds = 1")
        (self.folder / "Oven.asl").unlink(missing_ok=True)
        return self.tenet(command, ".", *(["--clock", "virtual"] if command == "run" else []))

    def test_a_program_stands_in_for_a_class(self):
        reply = '{"signals": [{"name": "ping", "arguments": call["arguments"][:1]}], "takes": 5}'
        result = self.run_with(reply)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertIn("hears that the tart is done", result.stdout)
        self.assertEqual(result.stdout.count("serves"), 2)
        self.assertEqual(self.run_with(reply, "check").stderr, "")

    def test_a_replay_says_why_it_cannot_go_on(self):
        self.run_with("{}")
        self.tenet("run", ".", "--clock", "virtual", "--record", "run.rec")
        self.assertIn("the operations of Oven", self.tenet("replay", "run.rec").stderr)

    def test_its_faults_fail_the_operation(self):
        for reply, words in [('{"refusal": "no gas"}', "no gas"),
                             ('{"fact": []}', "wrote nonsense"),
                             ("sys.exit()", "has exited"),
                             ("time.sleep(1.5)", "has not answered within 1 s")]:
            with self.subTest(reply):
                errors = self.run_with(reply).stderr
                self.assertRegex(errors, rf"cook.asl:\d+:\d+: error: .*{words}")

    def test_one_that_cannot_start_stops_the_load(self):
        self.write("tenet.toml", "[artifacts.Oven]", 'command = ["./absent"]')
        result = self.tenet("run", ".")
        self.assertEqual(result.returncode, 2)
        self.assertIn("[artifacts.Oven]: cannot run ./absent", result.stderr)
