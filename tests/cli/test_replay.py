"""`--record`, `tenet replay` and `--with`."""

import os
import resource
import shutil
import signal
import subprocess
import sys
import tempfile

from peers import ConnectedTest, in_turn
from serving import TOKEN, ServerTest
from workspace import PATIENCE_SECONDS, TENET, WorkspaceTest

COUNTER = """limit(3).
!count(1).
+!count(N) : limit(L) & N <= L <- .random(R); .print(N, " ", R); .wait(5); !count(N + 1).
+!count(N) <- .print("at ", system.time); .stopMAS(0, 3)."""

PLACE = """
import json, sys
for request in map(json.loads, sys.stdin):
    if request["type"] == "start":
        reply = {"add": ["see(sky)"], "after": 5, "timer": "t"}
    elif request["type"] == "action":
        reply = {"result": {"name": "echo", "arguments": [request["arguments"][0]] * 2}}
    else:
        reply = {"set": ["see(sea)"]}
    if request["type"] != "stop":
        print(json.dumps({"id": request["id"], **reply}), flush=True)
"""


class ReplayTest(WorkspaceTest):
    def record(self, *arguments):
        return self.tenet("run", *arguments, "--record", "run.rec")

    def replay_elsewhere(self, *arguments, recording="run.rec"):
        """In an empty folder, which it must leave empty."""
        with tempfile.TemporaryDirectory() as empty:
            result = subprocess.run([TENET, "replay", self.folder / recording, *arguments],
                                    cwd=empty, capture_output=True, encoding="utf-8",
                                    timeout=PATIENCE_SECONDS)
            self.assertEqual(os.listdir(empty), [])
        return result

    def assert_repeats(self, live):
        again = self.replay_elsewhere()
        self.assertEqual((again.stdout, again.returncode), (live.stdout, live.returncode),
                         again.stderr)
        return again

    def assert_same_trace(self, recording="run.rec", trace="live.jsonl"):
        again = self.replay_elsewhere("--trace", self.folder / "again.jsonl", recording=recording)
        self.assertEqual(again.stderr, "")
        self.assertEqual((self.folder / "again.jsonl").read_text().splitlines(),
                         (self.folder / trace).read_text().splitlines())


class Repeating(ReplayTest):
    def test_the_clock_the_seed_and_the_status_come_again(self):
        self.write("a.asl", COUNTER)
        live = self.record("a.asl", "--trace", "live.jsonl")
        (self.folder / "a.asl").unlink()
        self.assertEqual((len(live.stdout.splitlines()), live.returncode), (4, 3))
        self.assert_repeats(live)
        self.assert_same_trace()
        self.assertEqual((self.folder / "run.rec").stat().st_mode & 0o777, 0o600)

    def test_threads_and_a_limit_of_time(self):
        self.write("p.mas2j", "MAS p { agents: a #8; }")
        self.write("a.asl", "!go(0).",
                   "+!go(N) <- for (.range(I, 1, 3000)) { X = I * 2 }; .print(N); !go(N + 1).")
        live = self.record(".", "--threads", "4", "--until", "300ms")
        self.assertIn("[a8] 0", live.stdout)
        self.assert_repeats(live)

    def test_files_that_are_read_and_written_while_it_runs(self):
        self.write("more.asl", '+!greet <- .print("héllo").')
        self.write("a.asl", "!go.",
                   '+!go <- .include("more.asl"); !greet; +kept(0.1); .save_agent("b.asl", [say]);',
                   '  .create_agent(b, "b.asl"); .create_agent(c, "missing.asl").',
                   "-!go <- .print(missing).", "+!say : kept(X) <- .print(X).")
        live = self.record("a.asl")
        self.assertEqual(sorted(live.stdout.splitlines()), ["[a] héllo", "[a] missing", "[b] 0.1"])
        self.assert_repeats(live)

    def test_logged_actions_failures_and_what_is_left_waiting(self):
        self.write("a.asl", "!go. !wait.", '+!go <- move("x", Y); .fail.',
                   "+!wait <- .wait(never).")
        live = self.record("a.asl", "--environment", "log")
        self.assertIn("[environment] a does move", live.stdout)
        self.assertEqual((self.assert_repeats(live).stderr, live.returncode), (live.stderr, 1))

    def test_a_run_that_is_killed_replays_up_to_there(self):
        self.write("a.asl", "!go(0).", "+!go(N) <- .print(N); .wait(2); !go(N + 1).")
        with subprocess.Popen([TENET, "run", "a.asl", "--record", "run.rec"], cwd=self.folder,
                              stdout=subprocess.PIPE, encoding="utf-8") as process:
            seen = [process.stdout.readline() for _ in range(20)]
            process.send_signal(signal.SIGKILL)
        again = self.replay_elsewhere()
        self.assertEqual((again.stdout.splitlines(True)[:19], again.returncode), (seen[:19], 0))
        self.assertIn("the recording is cut short here", again.stderr)

    def test_a_run_that_goes_on_from_a_store(self):
        self.write("p.mas2j", "MAS p { agents: a #3; }")
        self.write("tenet.toml", "[store]", "unload_after_seconds = 0")
        self.write("a.asl", "!go(0).",
                   "+!go(N) <- .random(R); .print(N, ' ', R); .wait(20); !go(N + 1).")
        self.tenet("run", ".", "--state", "s.db", "--until", "50ms")
        live = self.record(".", "--state", "s.db", "--until", "100ms", "--trace", "live.jsonl")
        self.assertNotIn("[a1] 0 ", live.stdout)
        self.assertIn("[a1]", live.stdout)
        self.assert_repeats(live)
        self.assert_same_trace()


class Refusals(ReplayTest):
    def setUp(self):
        super().setUp()
        self.write("a.asl", COUNTER)
        self.live = self.record("a.asl")
        self.bytes = (self.folder / "run.rec").read_bytes()

    def replay_of(self, data):
        (self.folder / "other.rec").write_bytes(data)
        return self.tenet("replay", "other.rec")

    def assert_refused(self, result, words):
        self.assertEqual(result.returncode, 2)
        self.assertIn(words, result.stderr)

    def test_what_is_no_recording_of_this_format(self):
        self.assert_refused(self.tenet("replay", "none.rec"), "there is no file none.rec")
        for path in ("a.asl", "."):
            self.assert_refused(self.tenet("replay", path), f"{path} is not a recording")
        self.assert_refused(self.replay_of(b""), "is not a recording")
        self.assert_refused(self.replay_of(self.bytes.replace(b"recording 1\n", b"recording 3\n")),
                            "is in format 3, and this Tenet reads up to format 2")

    def test_damage_anywhere_is_found_before_anything_runs(self):
        for place in range(18, len(self.bytes) - 22, 23):
            damaged = bytearray(self.bytes)
            damaged[place] ^= 0x81
            result = self.replay_of(damaged)
            self.assert_refused(result, "other.rec is damaged: the event at byte")
            self.assertEqual(result.stdout, "")

    def test_a_cut_anywhere_gives_the_beginning(self):
        for size in range(len(self.bytes) - 150, len(self.bytes), 11):
            for padding in (b"", bytes(500)):
                result = self.replay_of(self.bytes[:size] + padding)
                self.assertIn(result.returncode, (0, 3), (size, result.stderr))
                self.assertTrue(self.live.stdout.startswith(result.stdout))

    def test_a_replay_that_departs_says_so(self):
        def checksum(data):
            value = 2166136261
            for byte in data:
                value = (value ^ byte) * 16777619 % 2**32
            return value.to_bytes(4, "little")

        source = (COUNTER + "\n").encode()
        event = self.bytes[self.bytes.index(b"\x02\x00\x05a.asl"):].split(source)[0] + source
        edited = event.replace(b'"at "', b'"on "')
        result = self.replay_of(
            self.bytes.replace(event + checksum(event), edited + checksum(edited)))
        self.assert_refused(result, "the replay departs from other.rec by step")
        self.assertNotIn("on ", result.stdout)

    def test_no_file_that_matters_is_overwritten(self):
        self.assert_refused(self.tenet("run", "--record", "a.asl", "a.asl"),
                            "would overwrite the source")
        self.assert_refused(self.record("a.asl", "--trace", "./run.rec"), "cannot be both")
        self.assert_refused(self.tenet("replay", "run.rec", "--trace", "run.rec"), "cannot be both")
        self.assert_refused(self.tenet("run", "a.asl", "--record", "no/run.rec"),
                            "cannot write the recording to no/run.rec")
        self.assertEqual((self.folder / "run.rec").read_bytes(), self.bytes)

    def test_a_full_disk_ends_the_recording_and_not_the_run(self):
        size = len(self.bytes) - 80
        result = subprocess.run(
            [TENET, "run", "a.asl", "--record", "run.rec"], cwd=self.folder, capture_output=True,
            encoding="utf-8", timeout=PATIENCE_SECONDS,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)))
        self.assert_refused(result, "the recording run.rec ends here")
        self.assertEqual(len(result.stdout.splitlines()), 4)
        self.assertIn("cut short", self.tenet("replay", "run.rec").stderr)


class Services(ConnectedTest, ReplayTest):
    def test_no_service_is_called_and_no_secret_is_kept(self):
        secret = "planted-secret-51c0ffee"
        api = self.serve(in_turn({"n": 0.1 + 0.2, "text": f"key {secret}\u0000"}))
        self.environment["API_KEY"] = secret
        self.write("tenet.toml", "[endpoints.api]", f'url = "{api.url}"',
                   'headers = { Authorization = "Bearer ${API_KEY}" }')
        program = ['action get(out N: number, out Text: string) via http(get, api, "/n").', "!go.",
                   "+!go <- get(N, Text); .print(N, Text)."]
        self.write("a.asl", *program)
        live = self.record("a.asl")
        self.assertIn("0.30000000000000004", live.stdout)
        self.assert_repeats(live)
        self.assertNotIn(secret.encode(), (self.folder / "run.rec").read_bytes())

        # The wait takes the id that the action had.
        self.write("b.asl", *program[:2], "+!go <- .wait(0); get(N, Text); .print(N, Text).")
        self.assertIn("makes the same", self.tenet("replay", "run.rec", "--with", "b.asl").stdout)
        self.assertEqual(len(api.requests), 1)


class Environments(ReplayTest):
    def test_percepts_and_results_keep_their_values(self):
        self.write("a.asl", "!g.", "+see(X) <- .print(X).", "-see(X) <- .print(not_, X).",
                   r'+!g <- echo([1e-320, -0.0, "a\nb é", ns::~p(x)[k], { .print(1) }], Out);',
                   "  .print(Out).")
        self.write("p.mas2j", "MAS p { environment: Place agents: a #2; }")
        self.write("tenet.toml", "[environments.Place]",
                   f'command = ["{sys.executable}", "place.py"]')
        self.write("place.py", PLACE)
        for clock in ("real", "virtual"):
            live = self.record(".", "--clock", clock, "--trace", "live.jsonl")
            self.assertIn("[a2] not_sky", live.stdout)
            self.assertIn("ns::~p(x)[k]", live.stdout)
            self.assert_repeats(live)
            self.assert_same_trace()


class Served(ServerTest, ReplayTest):
    def test_every_kind_of_request_comes_again(self):
        process = self.serve("--record", "run.rec", "--trace", "live.jsonl")
        self.tell('note("é\\n")')
        self.tell("stock(nuts, 2)")
        withdrawn = self.call("DELETE", "/agents/shop/beliefs", {"term": "stock(nuts, 2)"})
        self.assertEqual(withdrawn.status, 200)
        slow = self.ask("slowly(1)").json["id"]
        self.assertEqual(self.call("DELETE", f"/agents/shop/goals/{slow}").status, 200)
        delivery = self.ask("deliver(bolts)").json["id"]
        self.eventually(lambda: self.agent()["approvals"])
        approval = self.agent()["approvals"][0]["id"]
        self.assertEqual(self.call("POST", f"/agents/shop/approvals/{approval}",
                                   {"approved": True}).status, 200)
        self.assertEqual(self.goal(delivery, wait=30)["status"], "achieved")
        self.stop(process)
        self.assert_same_trace()
        self.assertNotIn(TOKEN.encode(), (self.folder / "run.rec").read_bytes())


class Edits(ReplayTest):
    def compare(self, before, after, *flags):
        self.write("a.asl", before)
        self.record("a.asl", *flags)
        self.write("new.asl", after)
        return self.tenet("replay", "run.rec", "--with", "new.asl")

    def test_it_names_both_plans(self):
        result = self.compare(COUNTER, "// Two.\n" + COUNTER.replace("limit(3)", "limit(2)"))
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stdout, r"(?s)agent a,.*recorded +starts .* for \+!count\(3\)"
                                        r".* a\.asl:3: .*edited +starts.* new\.asl:5: ")

    def test_lines_and_steps_that_decide_nothing_do_not_count(self):
        busy = """!a(0). !b(0).
            +!a(N) : N < 400 <- STEPS +a(N); !a(N + 1).
            +!a(_) <- .wait(10); .print(system.time).
            +!b(N) : N < 400 <- +b(N); !b(N + 1).
            +!b(_)."""
        quick, slow = busy.replace("STEPS", ""), "\n\n" + busy.replace("STEPS", "X = 1; Y = X;")
        for before, after in ((quick, slow), (slow, quick)):
            for clock in ("real", "virtual"):
                result = self.compare(before, after, "--clock", clock)
                self.assertEqual(result.returncode, 0, result.stdout)
                self.assertIn("makes the same", result.stdout)

    def test_each_way_of_behaving_otherwise(self):
        before = "!go.\n+!go <- +a; +b; .wait(100); .print(done); .stopMAS."
        for old, new, words in (("+a; +b", "+b; +a", "edited    comes to believe b"),
                                ("100", "50", "recorded  does nothing more"),
                                ("100", "200", "edited    does nothing more"),
                                ("done", "over", 'edited    prints "over"'),
                                ("+b", ".stopMAS", "edited    has stopped the run"),
                                ("stopMAS", "stopMAS(0, 4)", "stops the run with status 4")):
            result = self.compare(before, before.replace(old, new), "--clock", "virtual")
            self.assertEqual(result.returncode, 1, new)
            self.assertIn(words, result.stdout)

    def test_one_source_of_a_project_is_replaced_by_its_name(self):
        self.write("p/p.mas2j", "MAS p { agents: a; b; }")
        self.write("p/a.asl", "!go.", "+!go <- .send(b, tell, hi).")
        self.write("p/b.asl", "+hi <- .print(one).")
        self.record("p")
        shutil.rmtree(self.folder / "p")
        self.write("b.asl", "+hi <- .print(two).")
        self.assertIn('prints "two"', self.tenet("replay", "run.rec", "--with", "b.asl").stdout)
        self.write("c.asl", "")
        refused = self.tenet("replay", "run.rec", "--with", "c.asl")
        self.assertIn("the one that it replaces: a.asl, b.asl", refused.stderr)
        self.write("b.asl", "+hi <- ")
        self.assertEqual(self.tenet("replay", "run.rec", "--with", "b.asl").returncode, 2)
