"""`via http`, against a scripted service."""

import gzip
import json
import socket
import ssl
import subprocess
import threading
from urllib.parse import parse_qs, unquote, urlsplit

from peers import HANG, HANG_UP, HOSTILE, ConnectedTest, Reply, in_turn, literal

GET = 'action get(out N: int) via http(get, api, "/n")'
PAY = 'action pay(Sum: int) via http(post, api, "/pay")'


class HttpTest(ConnectedTest):
    def endpoint(self, script, *settings, path=""):
        service = self.serve(script)
        self.write("tenet.toml", "[endpoints.api]", f'url = "{service.url}{path}"', *settings)
        return service


class Requests(HttpTest):
    def test_arguments_go_into_the_path_the_query_and_the_body(self):
        api = self.endpoint(in_turn({}), 'headers = { X-Team = "blue" }', path="/v1/?lang=en")
        self.run_steps("""
            type spot(X: int, Y: int at "/deep/y").
            action find(Kind: atom, Tags: list(atom), MaxCount: int, Near: optional(string))
                via http(get, api, "/{Kind}/all?sort=up").
            action move(Id: int, To: spot, Fast: bool) via http(put, api, "things/{Id}").""",
                       "find(cups, [a, b], 3, none)", "move(7, spot(1, 2), true)")
        find, move = api.requests
        self.assertEqual(find.path, "/v1/cups/all?lang=en&sort=up&tags=a&tags=b&maxCount=3")
        self.assertEqual((move.method, move.path), ("PUT", "/v1/things/7?lang=en"))
        self.assertEqual(move.json, {"to": {"x": 1, "deep": {"y": 2}}, "fast": True})
        self.assertEqual(move.headers["Content-Type"], "application/json")
        self.assertEqual(move.headers["X-Team"], "blue")

    def test_hostile_text_stays_data_both_ways(self):
        api = self.endpoint(lambda request: {"text": HOSTILE, "name": HOSTILE})
        lines = self.run_steps("""
            belief seen(Name: atom).
            action echo(Part: string, Asked: string, Sent: string, out Text: string)
                yields seen(_) via http(post, api, "/a/{Part}/b?q={Asked}").""",
                               f"H = {literal(HOSTILE)}; echo(H, H, H, Back); Back == H; ?seen(A);"
                               '.atom(A); .concat("", A, H); .print(same)')
        self.assertEqual(lines, ["same"])
        [request] = api.requests
        url = urlsplit(request.path)
        self.assertEqual([unquote(part) for part in url.path.split("/")], ["", "a", HOSTILE, "b"])
        self.assertEqual(parse_qs(url.query), {"q": [HOSTILE]})
        self.assertEqual(request.json, {"sent": HOSTILE})
        self.assertNotIn("X-Evil", request.headers)

    def test_an_argument_cannot_name_another_resource(self):
        api = self.endpoint(in_turn({}))
        kinds = self.kinds('action drop(Id: string) via http(delete, api, "/items/{Id}").',
                           'drop("..")', 'drop(".")', 'drop("")', 'drop("...")')
        self.assertEqual(kinds, ["wrong_type"] * 3)
        self.assertEqual([request.path for request in api.requests], ["/items/..."])

    def test_a_retry_has_the_same_key_and_no_other_call_does(self):
        api = self.endpoint(in_turn(Reply(status=500), {}))
        for _ in range(2):
            self.run_steps(PAY + " retry 1.", "pay(1)", "pay(1)", flags=["--clock", "virtual"])
        keys = [request.headers["Idempotency-Key"] for request in api.requests]
        self.assertEqual((len(keys), len(set(keys)), keys[0]), (5, 4, keys[1]))

    def test_an_agent_that_takes_an_old_name_gets_new_keys(self):
        api = self.endpoint(in_turn({}))
        self.write("payer.asl", PAY + ".", "!go.", "+!go <- pay(1); .send(main, tell, paid).")
        life = '.create_agent(payer, "payer.asl"); .wait(paid); .abolish(paid); .kill_agent(payer)'
        self.run_steps("", life, life)
        self.assertEqual(len({request.headers["Idempotency-Key"] for request in api.requests}), 2)


class Replies(HttpTest):
    def test_they_become_beliefs_and_replace_the_last_ones(self):
        self.endpoint(in_turn(
            {"total": "2", "data": [{"pod_name": "a", "load": 1}, {"PODNAME": "b", "load": 2.5}]},
            {"total": 1, "data": {"podName": "b", "load": 3}},
            {"total": 2, "data": [{"podName": "c", "load": 1}, {"podName": "d", "load": "high"}]}))
        look = "pods(api, N); .setof([P, L], pod(api, P, L), All); .print(N, All)"
        lines = self.run_steps("""
            belief pod(Service: atom, PodName: atom, Load: number).
            action pods(Service: atom, out Total: int) yields pod(Service, _, _) at "/data"
                via http(get, api, "/{Service}").""",
                               *[look] * 3, ".count(pod(_, _, _), 1)")
        self.assertEqual(lines, [
            "2[[a,1],[b,2.5]]", "1[[b,3]]",
            'wrong_type | pods(api,_): argument Load of pod must be a number, but is "high"'])

    def test_a_lone_result_may_be_the_whole_reply(self):
        text = {"Content-Type": "text/plain"}
        self.endpoint(in_turn(Reply(b"42\n", headers=text), 7, Reply(b"12", headers=text),
                              Reply(b"caf\xe9", headers=text), {"other": 1}))
        lines = self.run_steps(GET + '. action say(out S: string) via http(get, api, "/s").',
                               *["get(N); .print(N + 1)"] * 2, *["say(S); .print([S])"] * 3)
        self.assertEqual(lines[:4], ["43", "8", '["12"]', '["caf\ufffd"]'])
        self.assertIn('argument S of say is missing: there is no "s" in {"other":1}', lines[4])

    def test_bad_ones_fail_the_step(self):
        self.endpoint(in_turn(
            Reply(b'{"n": 1'), {"n": 2**53 + 1}, Reply(b"[" * 900), {"n": 1, "more": "x" * 2000},
            Reply(gzip.compress(b" " * 10**7), headers={"Content-Encoding": "gzip"}),
            Reply(b"{", headers={"Content-Length": "99"})), "max_reply_bytes = 1000")
        self.assertEqual(self.kinds(GET + ".", *["get(_)"] * 6),
                         ["wrong_type"] * 3 + ["reply_too_large"] * 2 + ["unreachable"])

    def test_a_refusal_gives_its_status_and_its_words(self):
        self.endpoint(in_turn(Reply({"error": "no such thing"}, 404)))
        self.write("main.asl", GET + ".", "!go.", "+!go <- get(_).",
                   "-!go[error(E), status(S), error_msg(M)] <- .print(E, S, M).")
        self.assertEqual(self.tenet("run", "main.asl").stdout,
                         '[main] action_failed404get(_): api answered with status 404: '
                         '{"error": "no such thing"}\n')


class NothingTwice(HttpTest):
    def test_a_call_that_may_have_arrived_is_not_sent_again(self):
        for reply in (HANG_UP, HANG, Reply(status=504)):
            api = self.endpoint(lambda request: {"n": 1} if request.method == "GET" else reply)
            # The first call leaves a connection open, on which libcurl would try twice.
            kinds = self.kinds(f"{GET}. {PAY} retry 3 timeout 1s.", "get(_)", "pay(1)")
            self.assertEqual(kinds, ["outcome_unknown"])
            self.assertEqual([request.method for request in api.requests], ["GET", "POST"])

    def test_nor_is_one_whose_reply_does_not_fit(self):
        api = self.endpoint(in_turn({"id": "x"}))
        self.program("""
            action buy(out Id: int) via http(post, api, "/") retry 3.
            desire stocked retry 3.
            +!stocked <- buy(_).
            +!stocked <- buy(_).""", "!stocked")
        self.assertRegex(self.tenet("run", "main.asl").stdout, r"^\[main\] wrong_type")
        self.assertEqual(len(api.requests), 1)

    def test_one_that_never_left_is_known_not_to_have_happened(self):
        with socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            self.write("tenet.toml", "[endpoints.api]",
                       f'url = "http://127.0.0.1:{closed.getsockname()[1]}"')
            self.assertEqual(self.kinds(PAY + ".", "pay(1)"), ["unreachable"])
        api = self.endpoint(in_turn({}), "rate = 0.01")
        self.assertEqual(self.kinds(PAY + " timeout 1s.", "pay(1)", "pay(2)"), ["timeout"])
        self.assertEqual(len(api.requests), 1)

    def test_an_idempotent_one_is_retried_on_either_clock(self):
        for clock in ("real", "virtual"):
            self.endpoint(in_turn(HANG, HANG_UP, {"n": 5}))
            lines = self.run_steps(GET + " timeout 1s retry 2.", "get(N); .print(N)",
                                   flags=["--clock", clock])
            self.assertEqual(lines, ["5"])


class Pace(HttpTest):
    def test_retry_after_holds_back_retries_and_other_calls(self):
        busy = Reply(status=429, headers={"Retry-After": "1"})
        api = self.endpoint(in_turn(busy, {"n": 1}, busy, {}))
        kinds = self.kinds(f"{GET} retry 1. {PAY}.", "get(_)", "pay(1)", "pay(2)")
        self.assertEqual(kinds, ["rate_limited"])
        times = [request.time for request in api.requests]
        self.assertGreaterEqual(min(times[1] - times[0], times[3] - times[2]), 1)

    def test_a_long_retry_after_fails_at_once(self):
        api = self.endpoint(in_turn(Reply(status=503, headers={"Retry-After": "3600"})))
        [line] = self.run_steps(GET + " retry 2.", "get(_)")
        self.assertRegex(line, r"rate_limited .* not to be called for another 3\d\d\d s")
        self.assertEqual(len(api.requests), 1)

    def test_calls_run_at_once_up_to_the_limit(self):
        for count, settings in ((300, []), (3, ["concurrency = 3"])):
            # Nobody is answered until `count` wait, and then there must be no more than that.
            meeting = threading.Barrier(count, timeout=30)
            crowds = []

            def script(request):
                if meeting.wait() == 0:
                    crowds.append(len(api.requests))
                meeting.wait()
                return {"n": 1}

            api = self.endpoint(script, *settings)
            self.assertEqual(
                self.run_steps(GET + ".", "for (.range(_, 1, 300)) parallel { get(_) }"), [])
            self.assertEqual(crowds, list(range(count, 301, count)))

    def test_a_stopped_plan_cancels_its_call(self):
        api = self.endpoint(in_turn(HANG, {"n": 2}), "concurrency = 1")
        lines = self.run_steps(GET + " timeout 1h.", "get(_) ||| .wait(1s)", "get(N); .print(N)")
        self.assertEqual((lines, len(api.requests)), (["2"], 2))


class Redirects(HttpTest):
    def test_headers_stay_with_their_host(self):
        other = self.serve(in_turn({"n": 3}))
        api = self.endpoint(in_turn(Reply(status=302, headers={"Location": "/moved"}),
                                    Reply(status=307, headers={"Location": other.url + "/far"})),
                            'headers = { X-Pass = "open sesame" }')
        kinds = self.kinds(f"{GET}. {PAY}.", "get(N); .print(N)", "pay(1)")
        self.assertEqual(kinds, ["3", "action_failed"])
        self.assertEqual([each.headers["X-Pass"] for each in api.requests], ["open sesame"] * 3)
        [far] = other.requests
        self.assertEqual({name.lower() for name in far.headers},
                         {"host", "user-agent", "accept", "accept-encoding"})

    def test_a_loop_ends_and_only_http_is_followed(self):
        self.write("local.json", json.dumps({"n": 1}))
        for location in ("/n", (self.folder / "local.json").as_uri()):
            self.endpoint(in_turn(Reply(status=302, headers={"Location": location})))
            self.assertEqual(self.kinds(GET + ".", "get(_)"), ["action_failed"])


class Tls(ConnectedTest):
    def test_the_certificate_and_its_name_are_verified(self):
        subprocess.run("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes "
                       "-subj /CN=test -addext subjectAltName=DNS:localhost -days 1 "
                       "-keyout key.pem -out ca.pem".split(),
                       cwd=self.folder, check=True, capture_output=True)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(self.folder / "ca.pem", self.folder / "key.pem")
        api = self.serve(in_turn({}), tls)
        trust = 'ca_file = "ca.pem"'
        for host, setting, kinds in (("localhost", "", ["unreachable"]),
                                     ("127.0.0.1", trust, ["unreachable"]),
                                     ("localhost", trust, [])):
            self.write("tenet.toml", "[endpoints.api]",
                       f'url = "https://{host}:{api.server_port}"', setting)
            self.assertEqual(self.kinds(PAY + ".", "pay(1)"), kinds)
        self.assertEqual(len(api.requests), 1)
