"""`tenet test`."""

import re
import shlex
from xml.etree import ElementTree

from workspace import ROOT, WorkspaceTest

PASSING = "@[test] +!fine <- !assert_equals(2, 1 + 1)."


class TestCommandTest(WorkspaceTest):
    def expect(self, passed, failed, *arguments):
        run = self.tenet("test", *(arguments or ["."]))
        self.assertEqual(run.stdout.splitlines()[-1:], [f"{passed} passed, {failed} failed"],
                         run.stdout + run.stderr)
        self.assertEqual(run.returncode, 1 if failed else 0)
        return run.stdout


class Verdicts(TestCommandTest):
    def test_passes_are_quiet(self):
        self.write("a.asl", '@[test] +!chatty <- .print("hello"); .wait(60000).', PASSING)
        self.assertEqual(self.expect(2, 0), "2 passed, 0 failed\n")

    def test_a_failed_assertion_is_located_and_the_test_goes_on(self):
        self.write("a.asl", PASSING, "@[test] +!wrong <-", '  !assert_equals("a", a);',
                   "  .print(later).")
        self.assertEqual(self.expect(1, 1).splitlines()[:6], [
            "FAIL a.asl: wrong",
            'a.asl:3:3: error: [a] expected "a", but got a',
            '      !assert_equals("a", a);',
            "      ^~~~~~~~~~~~~~~~~~~~~~",
            "output:",
            "[a] later",
        ])

    def test_each_way_to_fail_leaves_the_next_test_to_run(self):
        for body, message in {
            "?missing": "Failed to test 'missing'",
            ".wait(never)": "blocked for ever",
            "while (true) { .wait(1000) }": "3600 s of virtual time",
            ".stopMAS; !force_pass": ".stopMAS ended the run before",
            ".stopMAS(0, 3)": "with status 3",
            ".drop_intention(bad); !force_pass": "dropped",
            ".fail_goal(bad)": ".fail_goal",
            ".kill_agent(a); !force_pass": "killed",
            "+{ +!later <- .wait(500); !force_failure(late) }; !!later": "forced failure: late",
            "!!unknown": "no relevant plan",
            "+{ -!_ <- true }; !assert_true(missing)": "expected missing to hold",
        }.items():
            with self.subTest(body):
                self.write("a.asl", f"@[test] +!bad <- {body}.", PASSING)
                output = self.expect(1, 1)
                self.assertIn("FAIL a.asl: bad", output)
                self.assertIn(message, output)

    def test_a_busy_loop_ends(self):
        self.write("a.asl", "@[test] +!spin <- while (true) { -+n(1) }.", PASSING)
        self.assertIn("processor time", self.expect(1, 1))

    def test_timeout_is_virtual_time(self):
        self.write("a.asl", "@[test] +!slow <- .wait(7200000).")
        self.expect(0, 1)
        self.expect(1, 0, "a.asl", "--timeout", "3h")

    def test_stopping_as_the_last_step_passes(self):
        self.write("a.asl", "@[test] +!stop <- .stopMAS.", "@[test] +!next <- !force_failure(ran).")
        self.assertIn("FAIL a.asl: next", self.expect(1, 1))

    def test_a_plan_for_the_same_goal_does_not_stand_in(self):
        self.write("a.asl", "@[test] +!twin.", "@[test] +!twin <- !force_failure(second).")
        self.assertIn("forced failure: second", self.expect(1, 1))

    def test_a_false_context_is_located(self):
        self.write("a.asl", "@[test] +!picky : missing.")
        self.assertRegex(self.expect(0, 1), "a.asl:1:9: .* no applicable plan")

    def test_tests_share_an_agent_named_after_the_file(self):
        self.write("bob.asl", '{ include("tester_agent.asl") }', "runs(0).",
                   "@[test] +!first : runs(N) <- -+runs(N + 1).",
                   "@[test] +!second <- !assert_true(runs(1) & .my_name(bob)).")
        self.expect(2, 0)

    def test_the_library_passes_its_own_tests(self):
        self.expect(9, 0, str(ROOT / "lib/test/jason/inc/self_tester.asl"))


class Discovery(TestCommandTest):
    def test_folders_are_searched_and_each_test_runs_once(self):
        self.write("deep/er/a.asl", '{ include("part.asl") }', "ready.")
        self.write("deep/er/part.asl", "@[test] +!included <- ?ready.")
        self.write("no_tests.asl", "!crash.")
        self.write(".hidden/b.asl", "@[test] +!unseen <- .fail.")
        self.expect(1, 0, ".", "deep")

    def test_a_path_without_tests_fails(self):
        self.write("a.asl", PASSING)
        self.write("empty/b.asl", "fact.")
        self.assertIn("no tests in empty", self.expect(1, 1, "a.asl", "empty"))
        self.assertIn("no file absent.asl", self.expect(1, 1, "a.asl", "absent.asl"))

    def test_a_load_error_fails(self):
        self.write("a.asl", PASSING)
        self.write("broken.asl", "@[test] +!t <- f(.")
        self.assertIn("broken.asl:1:", self.expect(1, 1))

    def test_files_that_include_each_other_fail(self):
        self.write("a.asl", '{ include("b.asl") }', PASSING)
        self.write("b.asl", '{ include("a.asl") }', PASSING)
        self.assertIn("cycle", self.expect(0, 2))

    def test_a_project_runs_with_its_other_agents(self):
        self.write("shop.mas2j", 'MAS shop { agents: buyer; seller [beliefs="price(4)"]; }')
        self.write("seller.asl", "")
        self.write("buyer.asl", "@[test] +!asks <- .send(seller, askOne, price(_), price(P));",
                   "!assert_equals(4, P).")
        self.expect(1, 0)

    def test_actions_are_accepted_on_request(self):
        self.write("a.asl", "@[test] +!acts <- open(door); !force_failure(shown).")
        self.assertIn("a does open(door)", self.expect(0, 1, "a.asl", "--environment", "log"))

    def test_bad_usage(self):
        self.assertEqual(self.tenet("test").returncode, 2)


class Reports(TestCommandTest):
    def test_junit_keeps_text_as_text(self):
        self.write("a<&>.asl", PASSING,
                   '@[test] +!odd <- .print("]]><b>é\x01\uffff"); !force_failure("<&>").')
        self.expect(1, 1, ".", "--junit", "out.xml")
        suite = ElementTree.parse(self.folder / "out.xml").find("testsuite")
        self.assertEqual(suite.attrib, {"name": "a<&>.asl", "tests": "2", "failures": "1"})
        fine, odd = suite
        self.assertEqual(len(fine), 0)
        self.assertIn('"<&>"', odd.find("failure").get("message"))
        self.assertIn("]]><b>é<U+0001>", odd.find("system-out").text)

    def test_an_unwritable_report_is_an_error(self):
        self.write("a.asl", PASSING)
        run = self.tenet("test", "a.asl", "--junit", "absent/out.xml")
        self.assertEqual(run.returncode, 2)
        self.assertIn("cannot write", run.stderr)

    def test_seeds_find_a_race_and_the_command_repeats_it(self):
        self.write("the race.mas2j", "MAS race { agents: judge; runner #2; }")
        self.write("runner.asl", "+!go <- .send(judge, tell, home).")
        self.write("judge.asl", "+home[source(R)] : not first(_) <- +first(R).",
                   "@[test] +!order <- .broadcast(achieve, go); .wait(first(R));",
                   "!assert_equals(runner1, R).")
        self.expect(1, 0)
        output = self.expect(0, 1, ".", "--seeds", "100")
        command = re.search("to repeat it: tenet test (.*)", output)[1]
        self.assertEqual(self.expect(0, 1, *shlex.split(command)), output)


class JasonStyleProject(TestCommandTest):
    def lay_out(self, *plans):
        self.write("unit_tests.mas2j", "MAS unit_tests { agents: test_manager",
                   r'[goals="create_tester_agents(\"./tests\", \".*.asl\", \"/inc\")"];',
                   'aslSourcePath: "agents"; "$jasonJar/test/jason/inc"; }')
        self.write("agents/bob.asl", "answer(42).")
        self.write("tests/inc/helper.asl", "fact.")
        self.write("tests/bob_test.asl", '{ include("tester_agent.asl") } { include("bob.asl") }',
                   *plans, "@[test] +!knows <- !assert_true(answer(42)).")

    def run_project(self):
        run = self.tenet("run", "unit_tests.mas2j", "--clock", "virtual")
        return run.returncode, run.stdout.splitlines()[-1]

    def test_passes_under_both_commands(self):
        self.lay_out(PASSING)
        self.assertEqual(self.run_project(), (0, "[test_manager] 2 passed, 0 failed"))
        self.expect(2, 0, "unit_tests.mas2j")
        self.expect(2, 0, ".", "unit_tests.mas2j")

    def test_failures_reach_the_exit_status_of_run(self):
        for body in ["!assert_equals(1, 2)", "?missing", ".drop_intention(bad); true"]:
            with self.subTest(body):
                self.lay_out(f"@[test] +!bad <- {body}.")
                self.assertEqual(self.run_project(), (1, "[test_manager] 1 passed, 1 failed"))

    def test_a_hang_or_a_broken_file_fails_the_run(self):
        for plan in ["@[test] +!bad <- .wait(never).", "+!broken <- f(."]:
            with self.subTest(plan):
                self.lay_out(plan)
                self.assertEqual(self.run_project()[0], 1)

    def test_a_tester_runs_without_a_manager(self):
        self.write("a.asl", '{ include("tester_agent.asl") }', "@[test] +!t <- !assert_true(no).")
        run = self.tenet("run", "a.asl")
        self.assertEqual(run.returncode, 1)
        self.assertIn("a.asl:2:16: error: [a] expected no to hold", run.stderr)
