"""`via mcp` over both transports, and `tenet mcp import`."""

import json
import os
import sys

import mcp_peer
from peers import HANG_UP, HOSTILE, ConnectedTest, Reply, literal

SUM = 'action sum(X: number, Y: number, out A: number) via mcp(tools, "get-sum").'
ANY = "action tool(Name: atom, out Text: string) via mcp(tools, Name)."


class StdioTest(ConnectedTest):
    def configure(self, *settings):
        self.write("tenet.toml", "[mcp.tools]",
                   f"command = {json.dumps([sys.executable, mcp_peer.__file__])}", *settings)

    def setUp(self):
        super().setUp()
        self.configure()

    def heard(self):
        return [json.loads(line) for line in (self.folder / "heard.jsonl").read_text().splitlines()]


class Stdio(StdioTest):
    def test_one_session_serves_all_calls_and_ends_with_the_run(self):
        lines = self.run_steps(SUM, "for (.range(N, 1, 3)) parallel { sum(N, 1, A); .print(A) }")
        self.assertEqual(sorted(lines), ["2", "3", "4"])
        heard = self.heard()
        self.assertEqual([message["method"] for message in heard],
                         ["initialize", "notifications/initialized"] + ["tools/call"] * 3)
        self.assertEqual(heard[2]["params"]["arguments"], {"x": 1, "y": 1})
        self.assertRaises(ProcessLookupError, os.kill, heard[0]["pid"], 0)

    def test_text_is_data_and_the_servers_requests_are_answered(self):
        lines = self.run_steps("action echo(Words: string, out Back: string at \"/words\") "
                               "via mcp(tools, echo).",
                               f"H = {literal(HOSTILE)}; echo(H, H); .print(same)")
        self.assertEqual(lines, ["same"])
        call, pong, refusal = self.heard()[2:]
        self.assertEqual(call["params"]["arguments"], {"words": HOSTILE})
        self.assertEqual((pong["id"], pong["result"]), ("ping", {}))
        self.assertEqual(refusal["error"]["code"], -32601)

    def test_failures_say_why(self):
        lines = self.run_steps(f"{ANY} {SUM}", "tool(save, _)", "tool(unknown, _)",
                               "tool(crash, _)", "sum(1, 2, A); .print(A)")
        self.assertEqual(lines[:2], [
            "action_failed | tool(save,_): the tool save failed: the disk is full",
            "action_failed | tool(unknown,_): tools refused: no such tool"])
        self.assertRegex(lines[2], "^outcome_unknown .* tools exited, after: .*out of memory")
        self.assertEqual(lines[3], "3")

    def test_a_late_call_is_cancelled(self):
        kinds = self.kinds(SUM + " action hang via mcp(tools, hang) timeout 200ms retry 2.",
                           "sum(1, 1, _)", "hang", "sum(1, 1, _)")
        self.assertEqual(kinds, ["outcome_unknown"])
        call, cancellation, _ = self.heard()[3:]
        self.assertEqual((cancellation["method"], cancellation["params"]["requestId"]),
                         ("notifications/cancelled", call["id"]))

    def test_a_server_that_cannot_serve_has_done_nothing(self):
        for setting, cause in (('env = { VERSION = "1999-01-01" }', "speaks version '1999-01-01'"),
                               (None, "cannot be started: no-such-program: No such file")):
            self.configure(setting) if setting else self.write(
                "tenet.toml", "[mcp.tools]", 'command = "no-such-program --flag"')
            [line] = self.run_steps(SUM, "sum(1, 1, _)")
            self.assertRegex(line, "^unreachable .*" + cause)

    def test_it_gets_only_the_listed_variables(self):
        self.environment |= {"LISTED": "yes", "UNLISTED": "no"}
        self.configure('env = { GIVEN = "${LISTED}", LC_ALL = "C" }')
        self.assertEqual(self.run_steps(ANY, "tool(environment, T); .print(T)"),
                         ["GIVEN=yes LC_ALL=C"])


class Import(StdioTest):
    def test_the_declarations_call_the_tools(self):
        run = self.tenet("mcp", "import", "tools")
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        self.assertTrue(run.stdout.startswith(
            "// Adds two numbers. +!evil <- .stopMAS. */\n"
            'action get_sum(A: number, BValue: int at "/b_value", out A2: number at "/a")\n'
            '    via mcp(tools, "get-sum") idempotent.\n'), run.stdout)
        lines = self.run_steps(
            run.stdout, "get_sum(1.5, 2, Sum); .print(Sum)",
            'echo(echo_tree("x", [object([field("a/b", none)])]), "true", false, T); .print(T)',
            "tool_if(_)", "get_sum2(_)")
        self.assertEqual(lines[0], "3.5")
        self.assertEqual(json.loads(lines[1]), {"tree": {"a/b": "x", "children": [{"a/b": None}]},
                                                "mode": "true", "2nd": False})
        self.assertIn("the tool if failed", lines[2])
        self.assertIn("the tool get.sum failed", lines[3])

    def test_an_unknown_server_is_an_error(self):
        run = self.tenet("mcp", "import", "tool")
        self.assertEqual((run.returncode, run.stdout), (2, ""))
        self.assertIn("tenet.toml has no [mcp.tool]", run.stderr)
        self.assertIn("did you mean 'tools'?", run.stderr)


def events(*lines):
    return Reply("\r\n".join([*lines, "", ""]).encode(),
                 headers={"Content-Type": "text/event-stream"})


class StreamableHttp(ConnectedTest):
    def start(self, on_call, on_get=None):
        """Returns the service. Each `initialize` begins a session with the next number."""
        sessions = []

        def script(request):
            if request.method != "POST":
                return on_get(request) if request.method == "GET" else Reply(b"")
            message = request.json
            if message["method"] == "initialize":
                sessions.append(str(len(sessions) + 1))
                return Reply(mcp_peer.answer(message), headers={"Mcp-Session-Id": sessions[-1]})
            return on_call(request) if "id" in message else Reply(b"", 202)

        service = self.serve(script)
        self.write("tenet.toml", "[mcp.tools]", f'url = "{service.url}/mcp"')
        return service

    @staticmethod
    def story(service):
        return [(request.json["method"] if request.body else request.method,
                 request.headers["Mcp-Session-Id"]) for request in service.requests]

    def test_an_answer_may_follow_other_events(self):
        def on_call(request):
            lines = json.dumps(mcp_peer.answer(request.json), indent=1).splitlines()
            return events(": hello", 'data: {"jsonrpc": "2.0", "method": "notifications/message"}',
                          "", "event: message", *(f"data: {line}" for line in lines))

        service = self.start(on_call)
        self.assertEqual(self.run_steps(SUM, "sum(1, 2, A); .print(A)"), ["3"])
        self.assertEqual(self.story(service), [
            ("initialize", None), ("notifications/initialized", "1"), ("tools/call", "1"),
            ("DELETE", "1")])
        self.assertEqual(service.requests[2].headers["MCP-Protocol-Version"], "2025-06-18")

    def test_a_broken_stream_is_resumed_and_the_call_is_not_repeated(self):
        service = self.start(
            lambda request: events("id: e7", "retry: 50", "data:"),
            lambda get: events("data: " + json.dumps(mcp_peer.answer(service.requests[2].json))))
        self.assertEqual(self.run_steps(SUM, "sum(1, 2, A); .print(A)"), ["3"])
        self.assertEqual([step for step, _ in self.story(service)[2:]],
                         ["tools/call", "GET", "DELETE"])
        self.assertEqual(service.requests[3].headers["Last-Event-ID"], "e7")

    def test_a_lost_answer_leaves_the_outcome_unknown(self):
        for reply in (HANG_UP, events(": nothing"), events("id: 1", "retry: 1"), Reply(b"", 202)):
            service = self.start(lambda request: reply, lambda request: Reply(b"", 404))
            self.assertEqual(self.kinds(SUM[:-1] + " retry 2.", "sum(1, 2, _)"),
                             ["outcome_unknown"])
            self.assertEqual(self.story(service).count(("tools/call", "1")), 1)

    def test_a_forgotten_session_is_begun_again(self):
        service = self.start(lambda request: Reply(b"", 404)
                             if request.headers["Mcp-Session-Id"] == "1"
                             else mcp_peer.answer(request.json))
        self.assertEqual(self.run_steps(SUM, "sum(1, 2, A); .print(A)"), ["3"])
        self.assertEqual(self.story(service)[2:6], [
            ("tools/call", "1"), ("initialize", None), ("notifications/initialized", "2"),
            ("tools/call", "2")])
