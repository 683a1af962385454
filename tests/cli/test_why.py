"""`tenet run --trace` and `tenet why`."""

import json
import signal
import subprocess
import time

from workspace import PATIENCE_SECONDS, TENET, WorkspaceTest

CONFLICT = (
    "desire party when invited priority 1 conflicts study.",
    "desire study when exam priority 5.",
    "invited.",
    "!main.",
    "+!main <- .wait(1s); +exam.",
    "+!party <- .wait(10s).",
    "+!study <- .wait(3s).",
)
HEAT = (
    "belief temp(Room: atom, Degrees: number) key Room stale_after 10s.",
    "derive hot(R) when room(R) & temp(R, D) & D > 25.",
    "desire cool(R) when hot(R).",
    "desire rest(R) when room(R) & temp(R, _) & not hot(R) & night.",
    "action fan(Room: atom) via model.",
    "room(lab). temp(lab, 20).",
    "+!cool(R) <- fan(R).",
    "+!rest(_).",
)


def entry(seq, **fields):
    return json.dumps({"seq": seq, "time": seq, "agent": "a", "kind": "belief", "subject": "p",
                       "to": "added", "reason": "a percept", "cause": [], **fields})


def notes_in(note):
    yield note
    for each in note["notes"]:
        yield from notes_in(each)


class TraceTest(WorkspaceTest):
    def trace(self, *lines, until="1h", others=()):
        self.write("a.asl", *lines)
        run = self.tenet("run", "a.asl", *others, "--clock", "virtual", "--until", until,
                         "--trace", "t.jsonl")
        self.assertIn(run.returncode, (0, 1), run.stderr)
        return self.entries()

    def entries(self):
        return [json.loads(line) for line in (self.folder / "t.jsonl").read_bytes().splitlines()]

    def why(self, *arguments):
        run = self.tenet("why", "t.jsonl", *arguments)
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        return run.stdout

    def assert_says(self, text, *parts):
        """The parts come in this order."""
        rest = text
        for part in parts:
            self.assertIn(part, rest, text)
            rest = rest[rest.index(part) + len(part):]

    def assert_refused(self, run, status, message):
        self.assertEqual((run.returncode, run.stdout), (status, ""))
        self.assertIn(message, run.stderr)


class Writing(TraceTest):
    def test_an_entry_has_its_reason_cause_and_place(self):
        entries = self.trace(*CONFLICT)
        self.assertEqual([each["seq"] for each in entries], list(range(1, len(entries) + 1)))
        self.assertTrue(all(each["reason"] for each in entries))
        inhibited = next(each for each in entries if each["to"] == "inhibited")
        self.assertEqual(
            [inhibited[name] for name in ("agent", "kind", "subject", "reason", "at")],
            ["a", "desire", "party", "conflicts with study: priority 5 > 1", "a.asl:1"])
        self.assertEqual(round(inhibited["time"]), 1000)
        self.assertIn("study", [entries[seq - 1]["subject"] for seq in inhibited["cause"]])

    def test_invalid_utf8_is_replaced(self):
        self.write("a.asl", "p.")
        name = b"caf\xe9.asl".decode(errors="surrogateescape")
        (self.folder / "a.asl").rename(self.folder / name)
        run = self.tenet("run", name, "--trace", "t.jsonl")
        self.assertEqual(run.returncode, 0, run.stderr)
        self.assertEqual(self.entries()[-1]["at"], "caf\ufffd.asl:1")

    def test_an_unwritable_file_stops_the_run_before_it_starts(self):
        self.write("a.asl", "!g. +!g <- .print(ran).")
        self.assert_refused(self.tenet("run", "a.asl", "--trace", "no/t.jsonl"), 2,
                            "cannot write the trace to no/t.jsonl: No such file or directory")

    def test_a_full_disk_is_an_error(self):
        self.write("a.asl", "p.")
        self.assert_refused(self.tenet("run", "a.asl", "--trace", "/dev/full"), 2,
                            "No space left on device")

    def test_a_source_is_not_overwritten(self):
        self.write("a.asl", "p.")
        self.write("b.asl", "q.")
        self.assert_refused(self.tenet("run", "--trace", "a.asl", "b.asl"), 2, "overwrite")
        self.assertEqual((self.folder / "a.asl").read_text(), "p.\n")

    def interrupt(self, program, clock, is_ready):
        self.write("a.asl", program)
        path = self.folder / "t.jsonl"
        command = [TENET, "run", "a.asl", "--clock", clock, "--trace", path]
        with subprocess.Popen(command, cwd=self.folder) as process:
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not (path.exists() and is_ready(path.read_bytes())):
                if time.monotonic() > deadline:
                    process.kill()
                    self.fail("the trace was not written")
                time.sleep(0.01)
            process.send_signal(signal.SIGINT)
        self.assertEqual(process.returncode, 130)
        self.assertTrue(path.read_bytes().endswith(b"}\n"))

    def test_on_the_real_clock_it_can_be_read_during_the_run(self):
        self.interrupt("!g. +!g <- +here; .wait(1h).", "real", lambda text: b'"here"' in text)

    def test_ctrl_c_leaves_whole_lines(self):
        self.interrupt("!g. +!g <- .wait(1s); !g.", "virtual", bool)


class Why(TraceTest):
    def test_the_history_of_a_goal(self):
        self.trace(*CONFLICT)
        self.assert_says(
            self.why("!party"), "The goal party was achieved at 14s.",
            "At 0s it became an option", f"a.asl:1 | {CONFLICT[0]}",
            "At 0s it was adopted",
            "At 1s it was inhibited: conflicts with study: priority 5 > 1",
            "Because at 1s exam was added", "a.asl:5", "At 4s it was adopted",
            "At 14s it was achieved")

    def test_a_plan_chosen_over_others(self):
        self.trace("stock(2). !ship(5).",
                   "+!ship(0).",
                   "+!ship(N) : stock(S) & S >= N.",
                   "+!ship(N) : stock(S) <- +short(N - S).")
        self.assert_says(self.why("ship(N)"), "its context holds: stock(2)", "a.asl:4",
                         "passed over: it is not for these arguments", "a.asl:2 | +!ship(0).",
                         "passed over", ">=", "a.asl:3")

    def test_an_action_leads_back_to_a_belief(self):
        self.trace(*HEAT, "!g. +!g <- .wait(2s); +temp(lab, 30).", until="5s")
        self.assert_says(self.why("fan(_)"), "The action fan(lab) succeeded at 2s", "requested",
                         "+!cool(lab) started", "hot(lab) was added: derived from",
                         "temp(lab,30) replaced temp(lab,20)")

    def test_held_facts_come_before_former_ones(self):
        self.trace(*HEAT, "!g. +!g <- .wait(2s); +temp(lab, 30).", until="5s")
        self.assert_says(self.why("temp(lab, D)"), "temp(lab,30) has been believed since 2s",
                         "temp(lab,20) is no longer believed: it was replaced at 2s")
        self.assertNotIn("temp(lab,30) has", self.why("temp(lab, 20)"))

    def test_a_repeated_variable_must_agree(self):
        self.trace('link(a, b). link("c d", "c d").')
        answers = json.loads(self.why("link(X, X)", "--json"))["answers"]
        self.assertEqual([each["subject"] for each in answers], ['link("c d","c d")'])

    def test_renewals_are_one_line(self):
        self.trace(*HEAT, "!g. +!g <- for (.range(_, 1, 50)) { .wait(1s); +temp(lab, 20) }.")
        text = self.why("temp(lab, 20)")
        self.assert_says(text, "has been stale since 1min", "From 1s to 50s it was renewed 50")
        self.assertLess(len(text.splitlines()), 12)

    def test_long_answers_are_cut_unless_all_is_asked(self):
        self.trace("!g. +!g <- for (.range(N, 1, 30)) { +p; -p; +q(N) }.")
        self.assertIn("48 more changes", self.why("p"))
        self.assertEqual(self.why("p", "--all").count(" it was "), 61)
        self.assertIn("--all shows 25 more", self.why("q(_)"))
        self.assertEqual(self.why("q(_)", "--all").count("has been believed"), 30)

    def test_agents_and_messages(self):
        self.write("b.asl", "p(0).", "+p(1) <- +thanks.")
        self.trace("p(2). !g. +!g <- .send(b, tell, p(1)).", others=["b.asl"])
        self.assert_says(self.why("p(1)"), "[b] p(1) has been believed", "a message from a",
                         "a sent p(1) to b", "a.asl:1", "+!g started in a")
        self.assert_says(self.why("p(1)", "--agent", "a"), "a sent it to b (tell)")
        self.assertNotIn("[a]", self.why("p(_)", "--agent", "b"))
        self.assert_says(self.why("+p(_)"), "[b] The plan for +p(1) finished", "b.asl:2")
        run = self.tenet("why", "t.jsonl", "p", "--agent", "c")
        self.assert_refused(run, 2, "no agent named c")

    def test_the_plans_of_a_desire_with_an_out_argument_are_in_its_history(self):
        self.trace("desire trip(out How). !trip(_).", "+!trip(air) <- .fail.", "+!trip(rail).")
        text = self.why("trip(_)")
        self.assert_says(text, "a.asl:2", "the plan failed", "a.asl:3", "it was achieved")
        self.assertEqual(text.count("The goal"), 1)

    def test_a_shared_belief_has_one_history(self):
        shared = "belief lead(Who: atom) key none stale_after 5s shared."
        self.write("b.asl", shared, "desire follow when lead(b).", "+!follow.")
        self.trace(shared, "!g. +!g <- +lead(a).", others=["b.asl"])
        self.assert_says(self.why("lead(_)", "--agent", "b"), "[shared] lead(a) has been stale",
                         "it was added in a", "At 5s it went stale")
        self.assertIn("lead(b) is unknown, because lead(a) is stale", self.why("follow", "--not"))

    def test_what_follows_from_a_rule(self):
        self.trace("age(ann, 30). age(bo, 3).", "adult(P) :- age(P, A) & A >= 18.")
        self.assert_says(self.why("adult(ann)"), "follows from a rule", "a.asl:2")
        self.assertIn("A >= 18 is false, with A = 3", self.why("adult(bo)", "--not"))

    def test_json(self):
        entries = self.trace(*CONFLICT, until="2s")
        [answer] = json.loads(self.why("party", "--json"))["answers"]
        self.assertEqual([answer[name] for name in ("agent", "kind", "subject", "state")],
                         ["a", "goal", "party", "inhibited"])
        [note] = [each for each in answer["notes"] if each["entry"]["to"] == "inhibited"]
        self.assertEqual((note["at"], note["source"]), ("a.asl:1", CONFLICT[0]))
        self.assertLessEqual(note["entry"].items(), entries[note["entry"]["seq"] - 1].items())

    def test_nothing_known(self):
        self.trace(*HEAT)
        for arguments, advice in [(["temp"], "it does have temp(lab,20)"),
                                  (["rooom(lab)"], "it does have room(lab)"),
                                  (["!cool(lab)"], "--not"),
                                  (["zebra", "--not"], "nothing about zebra.")]:
            self.assert_refused(self.tenet("why", "t.jsonl", *arguments), 1, advice)
        run = self.tenet("why", "t.jsonl", "zebra", "--json")
        self.assertEqual((run.returncode, json.loads(run.stdout)["answers"]), (1, []))

    def test_a_bad_term(self):
        self.trace("p.")
        self.assert_refused(self.tenet("why", "t.jsonl", "p("), 2, "TERM:1:")
        self.assert_refused(self.tenet("why", "t.jsonl", "42"), 2, "42 is no belief")
        self.assert_refused(self.tenet("why", "t.jsonl", "p(X + 1)"), 2, "holds an expression")

    def test_sources_are_found_beside_the_trace_or_done_without(self):
        self.trace(*HEAT)
        (self.folder / "old").mkdir()
        for name in ("a.asl", "t.jsonl"):
            (self.folder / name).rename(self.folder / "old" / name)
        self.assertIn(HEAT[2], self.tenet("why", "old/t.jsonl", "cool(_)", "--not").stdout)
        (self.folder / "old/a.asl").unlink()
        self.assertIn("a.asl:6\n", self.tenet("why", "old/t.jsonl", "room(_)").stdout)
        self.assert_refused(self.tenet("why", "old/t.jsonl", "cool(_)", "--not"), 1, "not load")


class WhyNot(TraceTest):
    def test_inhibited(self):
        self.trace(*CONFLICT, until="2s")
        text = self.why("party", "--not")
        self.assert_says(text, "has been inhibited since 1s", "conflicts with study", "exam")
        self.assertNotIn("it was adopted", text)

    def test_dormant(self):
        self.trace("desire fed when pet maintain bowl(full).", "pet. bowl(full). +!fed.")
        self.assert_says(self.why("fed", "--not"), "has been dormant", "bowl(full) holds")

    def test_no_plan_applies(self):
        self.trace("desire go when asked.", "asked. fuel(1).", "+!go : fuel(F) & F > 5.")
        self.assert_says(self.why("go", "--not"), "no plan applies", "passed over", "> 5",
                         "a.asl:3", "F > 5 is false, with F = 1")

    def test_the_literal_of_when_that_fails(self):
        self.trace(*HEAT, until="5s")
        self.assert_says(self.why("cool(lab)", "--not"), "The goal cool(lab) never arose",
                         "Its `when` is false", "hot(lab) is false", "a.asl:2",
                         "D > 25 is false, with D = 20")
        self.assertIn("room(hall) is false: it was never believed", self.why("hot(hall)", "--not"))
        [answer] = json.loads(self.why("rest(_)", "--not", "--json"))["answers"]
        last = list(notes_in(answer))[-1]
        self.assertEqual((answer["state"], last["literal"], last["truth"]),
                         ("never", "night", "false"))

    def test_stale_is_unknown(self):
        self.trace(*HEAT)
        self.assert_says(self.why("cool(lab)", "--not"), "Its `when` is unknown",
                         "temp(lab,D) is unknown, because temp(lab,20) is stale",
                         "At 10s temp(lab,20) went stale")

    def test_unknown_passes_through_not(self):
        self.trace(*HEAT, "desire heat(R) when room(R) & not hot(R) & late. +!heat(_).",
                   "!g. +!g <- .wait(20s); +late.")
        self.assert_says(self.why("heat(lab)", "--not"), "not hot(lab) is unknown", "is stale")

    def test_not_or_and_annotations(self):
        self.trace("desire go when (key | open[source(bob)]) & ready.",
                   "desire stay when not open.", "open. +!go. +!stay.")
        self.assert_says(self.why("go", "--not"), "key is false", "open[source(bob)] is false")
        self.assert_says(self.why("stay", "--not"), "not open is false", "open was added")

    def test_what_the_trace_cannot_tell(self):
        self.trace("desire go when ready for 1min.", "desire stay when ready & .after(1e15).",
                   "ready. +!go. +!stay.", until="5s")
        self.assertIn("is true at the end, leaving aside how long", self.why("go", "--not"))
        self.assertIn("cannot be told from the trace", self.why("stay", "--not"))

    def test_a_derived_fact_that_was_withdrawn(self):
        self.trace(*HEAT, "!g. +!g <- +temp(lab, 30); .wait(1s); +temp(lab, 22).", until="5s")
        self.assert_says(self.why("hot(lab)", "--not"), "it was removed at 1s",
                         "temp(lab,22) replaced temp(lab,30)", "with D = 22")

    def test_a_belief_never_added(self):
        self.trace("action lock ensures locked via model.", "+dusk <- lock; +safe.")
        self.assert_says(self.why("safe", "--not"), "safe was never believed", "a.asl:2",
                         "dusk was never believed")
        self.assert_says(self.why("locked", "--not"), "The action lock would add it",
                         "never requested", "dusk was never believed")

    def test_a_failed_precondition(self):
        self.trace("action pay(N: int) requires cash(C) & C >= N via model.",
                   "cash(3). !g. +!g <- pay(5); ship. -!g.")
        self.assert_says(self.why("pay(_)", "--not"), "pay(5) failed", "requires more", ">=")
        self.assert_says(self.why("ship", "--not"), "never requested", "ended without doing so",
                         "requires more")

    def test_an_action_whose_plan_did_not_run(self):
        self.trace("!g(1).", "+!g(N) : N > 1 <- if (N > 2) { big(N + 1) }.", "+!g(_).",
                   "+!g(_) <- spare.")
        self.assert_says(self.why("big(4)", "--not"), "a.asl:2", "passed over for g(1)")
        self.assert_says(self.why("spare", "--not"), "another plan was chosen", "a.asl:3")

    def test_a_failure_plan_does_not_make_a_goal_succeed(self):
        self.trace("!go.", "+!go : fuel <- drive.", "-!go.")
        self.assertIn("The goal go failed at 0s", self.why("go"))
        self.assert_says(self.why("drive", "--not"), "go failed", "fuel is false")

    def test_an_event_that_started_no_plan(self):
        self.trace("bell.", "+bell : home <- open.")
        self.assert_says(self.why("+bell", "--not"), "No plan ever started for +bell",
                         "home is false", "bell has been believed")
        self.assertIn("home is false", self.why("open", "--not"))

    def test_goals_that_only_call_each_other(self):
        self.trace("+!p <- !q.", "+!q <- !p.")
        self.assert_says(self.why("!p", "--not"), "started for the goal p", "for the goal q")

    def test_a_plain_goal_without_an_applicable_plan(self):
        self.trace("fuel(1). !go.", "+!go : fuel(F) & F > 5.")
        self.assert_says(self.why("!go", "--not"), "No plan ever started", "a.asl:2",
                         "F > 5 is false, with F = 1", "initial goal")


class Reading(TraceTest):
    def ask(self, text):
        (self.folder / "t.jsonl").write_bytes(text.encode())
        return self.tenet("why", "t.jsonl", "p")

    def test_bom_crlf_blank_lines_and_unknown_fields(self):
        run = self.ask(f"\ufeff{entry(1)}\r\n\r\n{entry(2, to='removed', x={'seq': ['y']})}\r\n")
        self.assertEqual(run.stderr, "")
        self.assertIn("p is no longer believed: it was removed at 2ms", run.stdout)

    def test_a_truncated_last_line(self):
        run = self.ask(f"{entry(1)}\n{entry(2, to='removed')[:-9]}")
        self.assertEqual(run.returncode, 0)
        self.assertIn("p has been believed", run.stdout)
        self.assertIn("t.jsonl:2: warning", run.stderr)

    def test_a_malformed_line_is_named(self):
        for line, problem in [("{nonsense", "not JSON"), ("[1]", "not a JSON object"),
                              ("{}", 'no "seq"'), (entry(1), "not above"),
                              (entry(2, subject=7), '"subject" has the wrong type'),
                              (entry(2, cause=[[1]]), '"cause" has the wrong type')]:
            run = self.ask(f"{entry(1)}\n{line}\n{entry(3)}\n")
            self.assert_refused(run, 2, "t.jsonl:2:")
            self.assertIn(problem, run.stderr)

    def test_no_file(self):
        self.assert_refused(self.tenet("why", "none", "p"), 2, "No such file")
        self.assert_refused(self.tenet("why", ".", "p"), 2, "Is a directory")

    def test_odd_causes_places_and_characters(self):
        run = self.ask("\n".join([entry(5, subject="q", cause=[1, 6], at="t.jsonl:99"),
                                  entry(6, cause=[5, 6], at="x", reason="\x1b[2J")]))
        self.assertEqual(run.stdout.count("q was added"), 1)
        self.assertNotIn("\x1b", run.stdout)

    def test_a_long_trace(self):
        self.trace("belief n(N: int) key none.", "desire go when n(N) & N < 0. +!go.",
                   "!g. +!g <- for (.range(N, 1, 100000)) { +n(N) }.")
        self.assert_says(self.why("n(_)"), "n(100000) has been believed", "99995 more")
        self.assertIn("with N = 100000", self.why("go", "--not"))
