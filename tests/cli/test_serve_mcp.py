"""The MCP server of `tenet serve`, over HTTP and on standard input."""

import json

from serving import SHOP, ServerTest


def request(method, parameters=None, number=1):
    return {"jsonrpc": "2.0", "id": number, "method": method, "params": parameters or {}}


def tool_call(name, number=1, **arguments):
    return request("tools/call", {"name": name, "arguments": arguments}, number)


class OverHttp(ServerTest):
    def send(self, message, headers=None):
        return self.call("POST", "/mcp", message, headers)

    def tools(self):
        listed = self.send(request("tools/list")).json["result"]["tools"]
        return {tool["name"]: tool["inputSchema"] for tool in listed}

    def use(self, name, **arguments):
        result = self.send(tool_call(name, **arguments)).json["result"]
        self.assertFalse(result["isError"], result)
        self.assertEqual(json.loads(result["content"][0]["text"]), result["structuredContent"])
        return result["structuredContent"]

    def complaint(self, name, **arguments):
        result = self.send(tool_call(name, **arguments)).json["result"]
        self.assertTrue(result["isError"], result)
        return result["content"][0]["text"]

    def test_the_handshake(self):
        self.serve()
        for wanted, agreed in ("2025-06-18", "2025-06-18"), ("1999-01-01", "2025-11-25"):
            result = self.send(request("initialize", {"protocolVersion": wanted})).json["result"]
            self.assertEqual((result["protocolVersion"], result["capabilities"]),
                             (agreed, {"tools": {}}))
        noted = self.send({"jsonrpc": "2.0", "method": "notifications/initialized"})
        self.assertEqual((noted.status, noted.text), (202, ""))
        self.assertEqual(self.send(request("ping", number="a")).json,
                         {"jsonrpc": "2.0", "id": "a", "result": {}})
        self.assertEqual(self.send(request("ping"), {"MCP-Protocol-Version": "1"}).status, 400)
        self.assertEqual([self.call(method, "/mcp").status for method in ("GET", "DELETE")],
                         [405, 405])

    def test_errors_of_the_protocol(self):
        self.serve()
        for message, status, code in (
                (b"{", 400, -32700), ([], 400, -32600), ({"id": 1, "method": "ping"}, 400, -32600),
                (7, 400, -32600), (request("ping", number=None), 400, -32600),
                (request("prompts/list"), 200, -32601), (tool_call("plain"), 200, -32602),
                (request("tools/call", {"name": "note", "arguments": []}), 200, -32602)):
            reply = self.send(message)
            self.assertEqual((reply.status, reply.json["error"]["code"]), (status, code), message)

    def test_a_typed_tool_for_each_declaration(self):
        self.serve(program=SHOP + """
            type offer(Id: string, Price: number).
            belief bid(Offers: list(offer), Hurry: optional(bool), Size: one_of(s, m) at "/a/b").
        """)
        tools = self.tools()
        self.assertEqual({name for name in tools if not name.startswith("tenet_")}, {
            "stock", "note", "anything", "bid", "deliver", "quote", "slowly", "stocked", "go"})
        self.assertEqual(tools["quote"], {
            "type": "object", "properties": {"item": {"type": "string"}}, "required": ["item"],
            "additionalProperties": False})
        self.assertEqual(tools["bid"]["required"], ["offers", "size"])
        self.assertEqual(self.use("bid", offers=[{"id": "a", "price": 2}], size="m")["belief"],
                         'bid([offer("a",2)],none,m)')
        self.assertEqual(self.use("quote", item="bolts")["outputs"], {"price": 3})
        self.assertEqual(self.use("go")["goal"], "go(home)")
        self.assertIn("Count of stock must be an integer",
                      self.complaint("stock", item="a", count=[]))
        self.assertIn("no_plan", self.complaint("quote", item="nuts"))

    def test_tools_of_several_agents(self):
        self.write("a.asl", "belief seen(Agent: atom). belief size(N: int). belief tenet_why.")
        self.write("b.asl", "belief seen(Agent: atom). desire size(N). +!size(_).")
        self.serve("a.asl", "b.asl", program=None)
        tools = self.tools()
        self.assertEqual(tools["seen"]["properties"]["to_agent"]["enum"], ["a", "b"])
        self.assertEqual(self.use("seen", agent="x", to_agent="b"),
                         {"agent": "b", "belief": "seen(x)"})
        self.assertIn("to_agent", self.complaint("seen", agent="x"))
        self.assertIn("no agent named c", self.complaint("seen", agent="x", to_agent="c"))
        self.assertEqual(self.use("size", n=1)["agent"], "a")
        self.assertEqual(self.use("size_2", n=1)["status"], "achieved")
        self.assertEqual(self.use("tenet_why_2")["belief"], "tenet_why")

    def test_the_other_tools(self):
        self.serve()
        self.assertEqual(self.use("tenet_agents"), {"agents": [{"name": "shop"}]})
        shipping, slow = (self.ask(goal).json["id"] for goal in ("deliver(a)", "slowly(1)"))
        self.eventually(lambda: self.use("tenet_approvals")["approvals"])
        approval = self.use("tenet_agent", agent="shop")["approvals"][0]["id"]
        self.assertIn("approved",
                      self.complaint("tenet_answer_approval", agent="shop", id=approval))
        self.use("tenet_answer_approval", agent="shop", id=approval, approved=True)
        self.assertEqual(self.use("tenet_goal", id=shipping, wait=60)["status"], "achieved")
        self.assertEqual(self.use("tenet_cancel_goal", id=slow)["status"], "cancelled")
        self.assertIn("was approved", self.use("tenet_why", agent="shop", term="ship(_)")["text"])
        told = self.use("note", text="x")["belief"]
        self.assertFalse(self.use("tenet_withdraw_belief", agent="shop", term=told)["believed"])

    def test_a_batch_and_a_key(self):
        self.serve()
        batch = [tool_call("go", 1), {"jsonrpc": "2.0", "method": "x"}, tool_call("go", 2)]
        replies = [self.send(batch, {"Idempotency-Key": "k"}).json for _ in range(2)]
        goals = [{each["id"]: each["result"]["structuredContent"]["id"] for each in reply}
                 for reply in replies]
        self.assertEqual(goals[0], goals[1])
        self.assertNotEqual(goals[0][1], goals[0][2])


class OnStandardInput(ServerTest):
    def test_every_line_is_answered_and_nothing_else_is_written(self):
        self.write("shop.asl", SHOP, '+note(Text) <- .print("noted ", Text).')
        lines = [json.dumps(request("initialize", number=0)), "", "{", "x" * (2 << 20),
                 json.dumps({"jsonrpc": "2.0", "method": "notifications/initialized"}),
                 *(json.dumps(tool_call("note", n, text=f"a\n{n}")) for n in range(1, 1500)),
                 json.dumps(tool_call("quote", "last", item="bolts"))]
        result = self.tenet("serve", "shop.asl", "--mcp-stdio", typed="\ufeff" + "\r\n".join(lines))
        self.assertEqual(result.returncode, 0, result.stderr)
        replies = [json.loads(line) for line in result.stdout.splitlines()]
        self.assertEqual([each["error"]["code"] for each in replies if "error" in each],
                         [-32700, -32600])
        results = {each["id"]: each["result"] for each in replies if "result" in each}
        self.assertEqual(set(results), {*range(1500), "last"})
        self.assertEqual(results["last"]["structuredContent"]["outputs"], {"price": 3})
        self.assertIn("[shop] noted a\n1\n", result.stderr)
        self.assertNotIn("listening", result.stderr)
