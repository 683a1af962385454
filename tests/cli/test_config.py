"""tenet.toml, its secrets, and what `check` and `test` make of `via` clauses."""

import base64
import json
import sys
from urllib.parse import quote

import mcp_peer
from peers import ConnectedTest, Reply, in_turn
from test_llm import says

PING = 'action ping via http(get, api, "/").'


class Reading(ConnectedTest):
    def error(self, *lines, command="run", program=PING):
        self.write("main.asl", program)
        self.write("tenet.toml", *lines)
        run = self.tenet(command, "main.asl")
        self.assertEqual(run.returncode, 2, run.stderr)
        return run.stderr

    def test_mistakes_name_their_line_and_show_no_value(self):
        start = ["[endpoints.api]", 'url = "http://127.0.0.1:1"']
        for command in ("run", "check"):
            for line, message in (
                    ('hedaers = { A = "hunter2" }', "3:1: error: the key 'hedaers' of "
                                                    "[endpoints.api] is unknown"),
                    ('headers = { A = "hunter2\\nB: 1" }', "puts a line break"),
                    ('headers = { "A B" = "hunter2" }', "has a name that no header can have"),
                    ('headers = { A = "hunter2${" }', "is not closed"),
                    ("headers = hunter2", "this is not TOML"),
                    ('rate = "hunter2"', "must be a number"),
                    ("[endpoint.other]", "did you mean 'endpoints'?"),
                    ("[models.big]", "the key 'model' of [models.big] is missing"),
                    ("[mcp.tools]", "is missing, and so is 'url'")):
                error = self.error(*start, line, command=command)
                self.assertRegex(error, "^tenet.toml:3:")
                self.assertIn(message, error)
                self.assertNotIn("hunter2", error)
        self.assertIn("must start with http://", self.error(start[0], 'url = "file:///etc"'))

    def test_an_undefined_name_stops_run_and_check(self):
        for command in ("run", "check"):
            error = self.error("[endpoints.apis]", 'url = "http://127.0.0.1:1"', command=command)
            self.assertRegex(error, r"^main.asl:1:\d+: error: tenet.toml has no \[endpoints.api\]")

    def test_a_wrong_via_clause_stops_loading(self):
        for via, message in (('http(fetch, api, "/")', "has no HTTP method"),
                             ('http(get, api, "/{Ids}")', "did you mean 'Id'?"),
                             ("http(get, api, Id)", "needs its path as a string"),
                             ('http(get, api, "/") yields row(_)', "which is not declared")):
            self.assertIn(message, self.error("[endpoints.api]", 'url = "http://127.0.0.1:1"',
                                              program=f"action a(Id: int) via {via}."))

    def test_an_unset_variable_matters_only_to_a_run_that_needs_it(self):
        error = self.error("[endpoints.api]", 'url = "${NOT_SET}"')
        self.assertRegex(error, "^tenet.toml:2:1: .* variable NOT_SET, which is not set")
        self.assertEqual(self.tenet("check", "main.asl").returncode, 0)
        self.assertEqual(self.run_steps("", ".print(fine)"), ["fine"])

    def test_it_is_found_beside_the_project_or_where_config_says(self):
        beside, named = self.serve(in_turn({})), self.serve(in_turn({}))
        self.write("app/main.asl", PING, "!go.", "+!go <- ping.")
        self.write("app/app.mas2j", "MAS app { agents: main; }")
        self.write("app/tenet.toml", "[endpoints.api]", f'url = "${{NOT_SET:-{beside.url}}}"')
        self.write("é.toml", "\ufeff[endpoints.api] # é\r", f'url = "{named.url}"\r')
        for arguments in (["app"], ["app/main.asl"], ["app", "--config", "é.toml"]):
            self.assertEqual(self.tenet("run", *arguments).stderr, "")
        self.assertEqual((len(beside.requests), len(named.requests)), (2, 1))
        self.assertIn("there is no file x.toml",
                      self.tenet("run", "app", "--config", "x.toml").stderr)

    def test_a_test_calls_nothing(self):
        api = self.serve(in_turn({}))
        self.write("tenet.toml", "[endpoints.api]", f'url = "{api.url}"')
        self.write("a_test.asl", PING, 'action ask(out N: int) via llm(undefined, "?").',
                   "+!script::ask(3).", "@[test] +!scripted <- ask(3).",
                   "@[test] +!unscripted <- ping.")
        run = self.tenet("test", "a_test.asl")
        self.assertIn("no +!script::ping plan applies", run.stdout)
        self.assertIn("1 passed, 1 failed", run.stdout)
        self.assertEqual(api.requests, [])


class Secrets(ConnectedTest):
    SECRET = 'zq7/Xv+9"planted'
    flags = ["--trace", "trace.jsonl"]

    def assert_kept(self, declarations, *steps):
        """Each step must meet the secret."""
        self.environment["PLANTED"] = self.SECRET
        lines = self.run_steps(declarations, *steps, flags=self.flags)
        self.assertEqual([line for line in lines if "[secret]" not in line], [])
        self.assertEqual(len(lines), len(steps))
        written = [path.read_bytes() for path in self.folder.rglob("*") if path.is_file()]
        written.append("".join(lines).encode())
        self.assertEqual([data for data in written if b"zq7" in data or b"planted" in data], [])

    def test_not_even_an_echo_gets_out(self):
        secret = self.SECRET
        spelled = "".join(f"\\u{ord(each):04x}" for each in secret)
        replies = [
            {"value": secret}, {"value": {secret: [f"Bearer {secret}!"]}},
            {"value": json.dumps({"inner": secret})}, {"value": quote(secret, safe="")},
            Reply(f'{{"value": "{spelled}"}}'.encode()), Reply(f'["{spelled}"]'.encode(), 401),
            Reply(secret.encode(), headers={"Content-Type": "text/plain"}),
            Reply(b"x" * 390 + secret.encode(), 500)]
        api = self.serve(in_turn(*replies, {"n": "x" * 88 + secret}))
        self.write("tenet.toml", "[endpoints.api]", f'url = "{api.url}"',
                   'headers = { Authorization = "Bearer ${PLANTED}" }')
        self.assert_kept("""
            belief kept(Value: term).
            action get(out Value: term) ensures kept(Value) via http(get, api, "/").
            action count(out N: int) via http(get, api, "/").""",
                         *["get(V); .print(V)"] * len(replies), "count(_)")
        self.assertEqual(api.requests[0].headers["Authorization"], "Bearer " + secret)

    def test_nor_from_a_model_or_a_subprocess(self):
        model = self.serve(in_turn(says({"text": self.SECRET}), says(None, refusal=self.SECRET),
                                   Reply({"error": {"message": f"bad key {self.SECRET}"}}, 401)))
        self.write("tenet.toml", "[models.big]", f'url = "{model.url}"', 'model = "big"',
                   'api_key = "${PLANTED}"', "[mcp.tools]", 'env = { TOKEN = "${PLANTED}" }',
                   f"command = {json.dumps([sys.executable, mcp_peer.__file__])}")
        self.assert_kept("""
            action ask(out Text: string) via llm(big, "{mind}").
            action tool(Name: atom, out Text: string) via mcp(tools, Name).""",
                         *["ask(T); +heard(T); .print(T)"] * 3,
                         "tool(environment, T); .print(T)", "tool(crash, _)")

    def test_a_password_in_a_url_is_one_and_its_host_is_not(self):
        api = self.serve(
            lambda request: {"text": f"{api.url} {request.headers['Authorization']} pa55"})
        self.environment |= {"WHERE": "http://me:pa55@127.0.0.1", "AUTH_PORT": str(api.server_port)}
        self.write("tenet.toml", "[endpoints.api]", 'url = "${WHERE}:${AUTH_PORT}"')
        [line] = self.run_steps('action get(out Text: string) via http(get, api, "/").',
                                "get(T); .print(T)")
        self.assertEqual(line.replace("=", ""), f"{api.url} Basic [secret] [secret]")
        self.assertIn(base64.b64encode(b"me:pa55").decode(),
                      api.requests[0].headers["Authorization"])
