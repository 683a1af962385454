"""`tenet serve --cluster` and `tenet cluster status`, on real servers."""

import concurrent.futures
import contextlib
import json
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import postgres
from browser import Browser, eventually
from clusters import Cluster, Nats, free_port
from nats_accounts import Accounts
from serving import AUTHORIZED, SHOP, TOKEN, read_events
from workspace import PATIENCE_SECONDS, WorkspaceTest

SHOPS = [f"shop{number}" for number in range(1, 10)]
PROJECT = "MAS shops { agents: shop #9; clerk; }"
CLERK = 'desire greet(out Text). +!greet("hello").'
PASSWORD = 'planted"pass\\word-7d41'
PASSWORD_IN_URL = "planted%22pass%5Cword-7d41"


def write_shops(folder):
    for name, text in ("shops.mas2j", PROJECT), ("shop.asl", SHOP), ("clerk.asl", CLERK):
        (folder / name).write_text(text)


def shops(folder, url, state=None):
    write_shops(folder)
    return Cluster(folder, url, ["shops.mas2j", "--partitions", "8",
                                 "--state", state or postgres.server().new_store()])


class Talking(unittest.TestCase):
    def elsewhere(self, agent):
        home = self.cluster.home_of(agent)
        return next(node for node in self.cluster.nodes if node is not home and node.is_alive)

    def tell(self, node, agent, term, key=""):
        return node.call("POST", f"/agents/{agent}/beliefs", {"term": term}, key)

    def ask(self, node, agent, term, wait=0, key=""):
        return node.call("POST", f"/agents/{agent}/goals?wait={wait}", {"term": term}, key)

    def misfit(self, place, argument):
        """What a node says that is refused for one of its arguments."""
        with Cluster(self.cluster.folder, self.cluster.url, self.cluster.arguments) as other:
            other.arguments[place] = argument
            node = other.add()
            node.name = "misfit"
            node.launch()
            self.assertEqual(node.process.wait(PATIENCE_SECONDS), 2)
            return node.log

    def events(self, node, query="", last=""):
        connection = self.enterContext(contextlib.closing(node.connect()))
        connection.request("GET", "/events" + query,
                           headers={**AUTHORIZED, **({"Last-Event-ID": last} if last else {})})
        return read_events(self.enterContext(connection.getresponse()))


class AnyNode(Talking):
    @classmethod
    def setUpClass(cls):
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        # So that long requests and answers have to go in pieces.
        nats = cls.enterClassContext(Nats(folder, "max_payload: 64KB"))
        cls.cluster = cls.enterClassContext(shops(folder, nats.url))
        cls.nodes = cls.cluster.start()

    def tool(self, node, name, **arguments):
        return node.call("POST", "/mcp", {"jsonrpc": "2.0", "id": 1, "method": "tools/call",
                                          "params": {"name": name, "arguments": arguments}}).json

    def test_it_answers_for_every_agent(self):
        self.assertEqual({self.cluster.home_of(shop) for shop in SHOPS}, set(self.nodes))
        for node in self.nodes:
            listed = node.call("GET", "/agents").json["agents"]
            self.assertEqual([agent["name"] for agent in listed], ["clerk", *SHOPS])
            for shop in SHOPS:
                reply = self.ask(node, shop, "quote(bolts, Price)", wait=30)
                self.assertEqual((reply.status, reply.json["outputs"]), (202, {"price": 3}))
                again = self.nodes[0].call("GET", reply.headers["Location"])
                self.assertEqual(again.json, reply.json)

    def test_long_requests_and_answers_arrive_whole(self):
        node, text = self.elsewhere("shop2"), "é" * 150_000
        self.assertEqual(self.tell(node, "shop2", f'note("{text}")').status, 200)
        self.assertIn(f'note("{text}")', node.call("GET", "/agents/shop2").json["beliefs"])

    def test_refusals_are_those_of_one_server(self):
        node = self.elsewhere("shop1")
        others_goal = self.ask(node, "clerk", "greet(T)").json["id"]
        for reply, refusal in (
                (node.call("GET", "/agents/shop1", headers={}), (401, "unauthorized")),
                (node.call("GET", "/inspect/beliefs?agent=shop1", headers={}),
                 (401, "unauthorized")),
                (node.call("GET", "/agents/shop1", headers={**AUTHORIZED, "Host": "shop.test"}),
                 (403, "forbidden_host")),
                (self.tell(node, "shop1", f'note("{TOKEN}")'), (422, "holds_secret")),
                (self.tell(node, "shop1", "price(bolts, 0)"), (422, "undeclared")),
                (node.call("GET", "/agents/shop1?colour=red"), (400, "bad_request")),
                (node.call("GET", "/agents?colour=red"), (400, "bad_request")),
                (node.call("GET", "/events?after=x"), (400, "bad_request")),
                (self.ask(node, "shop1", "go(home)", wait=301), (400, "bad_request")),
                (node.call("GET", "/agents/nobody%FF"), (404, "unknown_agent")),
                (node.call("GET", f"/agents/shop1/goals/{others_goal}"), (404, "unknown_goal")),
                (node.call("GET", "/agents/shop1/goals/0-99-1"), (404, "unknown_goal")),
                (node.call("GET", "/tools"), (404, "unknown_route")),
                (node.call("POST", "/inspect/control", {"do": "pause"}), (404, "unknown_route"))):
            self.assertEqual(reply.refusal, refusal)

    def test_a_key_acts_once_whichever_node_gets_it(self):
        ids = {self.ask(node, "shop3", "go(home)", key="once").json["id"] for node in self.nodes}
        self.assertEqual(len(ids), 1)

    def test_approvals_of_all_nodes_are_listed_and_answered(self):
        goals = {shop: self.ask(self.nodes[0], shop, "deliver(bolts)").json["id"] for shop in SHOPS}
        eventually(lambda: len(self.nodes[1].call("GET", "/approvals").json["approvals"]) == 9)
        for each in self.nodes[1].call("GET", "/approvals").json["approvals"]:
            shop = each["agent"]
            self.nodes[2].call("POST", f"/agents/{shop}/approvals/{each['id']}",
                               {"approved": False})
            goal = self.nodes[0].call("GET", f"/agents/{shop}/goals/{goals[shop]}?wait=30").json
            self.assertEqual(goal["error"], "denied")

    def test_events_come_from_all_nodes_and_resume_at_another(self):
        def take(events, count):
            found = (each for each in events if each.data.get("subject") == "stock(nuts,1)")
            return [next(found) for _ in range(count)]

        everything, of_one = self.events(self.nodes[0]), self.events(self.nodes[1], "?agent=shop9")
        for shop in SHOPS:
            self.tell(self.nodes[2], shop, "stock(nuts, 1)")
        first = take(everything, 4)
        rest = take(self.events(self.nodes[1], last=first[-1].id), 5)
        self.assertEqual(sorted(each.data["agent"] for each in first + rest), SHOPS)
        self.assertEqual(take(of_one, 1)[0].data["agent"], "shop9")
        self.assertEqual(next(self.events(self.nodes[0], last="0badc0de-7")).type, "gap")

    def test_mcp_has_the_tools_of_all_nodes(self):
        lists = [node.call("POST", "/mcp", {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}).json
                 for node in self.nodes]
        self.assertEqual(lists[1:], lists[:-1])
        tools = {tool["name"]: tool["inputSchema"] for tool in lists[0]["result"]["tools"]}
        self.assertEqual(sorted(tools["quote"]["properties"]["agent"]["enum"]), SHOPS)
        for node in self.nodes:
            def content(name, **arguments):
                return self.tool(node, name, **arguments)["result"]["structuredContent"]

            goal = content("greet")
            self.assertEqual(goal["outputs"], {"text": "hello"})
            self.assertEqual(content("tenet_goal", id=goal["id"], wait=1), goal)
            content("stock", agent="shop4", item="pins", count=2)
            self.assertIn("stock(pins,2)", content("tenet_agent", agent="shop4")["beliefs"])
            self.assertIn("stock(pins,2)",
                          content("tenet_why", agent="shop4", term="stock(pins, N)")["text"])
            self.assertEqual(len(content("tenet_agents")["agents"]), 10)
            self.assertTrue(self.tool(node, "tenet_goal", id="x")["result"]["isError"])
            self.assertTrue(self.tool(node, "tenet_agent")["result"]["isError"])
            self.assertEqual(self.tool(node, "nothing")["error"]["code"], -32602)

    def test_the_inspector_shows_an_agent_of_another_node(self):
        node = self.elsewhere("shop7")
        with Browser() as browser:
            browser.emulate(1440, 900)
            browser.order("url", url=f"http://127.0.0.1:{node.port}/inspector/#token={TOKEN}")
            browser.wait_for("shop9", "#agents")
            browser.click("//*[@id='agents']//button[contains(., 'shop7')]")
            browser.wait_for("price(bolts,3)", "#beliefs")
            browser.wait_for("desire deliver(Item)", "#source")
            browser.type("stock(washers, 4)", "//*[@id='post']")
            browser.wait_for("stock(washers,4)", "#beliefs")
            browser.type("stock(washers, N)", "//*[@id='question']")
            browser.wait_for("stock(washers,4)", "#why")
            browser.click("//*[@id='tab-trace']")
            browser.wait_for("stock(washers,4)", "#trace")
            self.assertEqual(browser.errors(), [])

    def test_status_shows_nodes_partitions_and_backlog(self):
        status = self.cluster.status()
        self.assertEqual([(node["name"], node["state"], node["address"], node["backlog"])
                          for node in status["nodes"]],
                         [(node.name, "serving", f"127.0.0.1:{node.port}", 0)
                          for node in self.nodes])
        self.assertEqual(sorted(len(node["partitions"]) for node in status["nodes"]), [2, 3, 3])
        text = self.cluster.run_status()
        self.assertEqual(text.returncode, 0)
        self.assertIn("nodes: 3, partitions: 8,", text.stdout)
        self.assertRegex(text.stdout,
                         rf"node2 +serving +127.0.0.1:{self.nodes[1].port} +0 +[23] \(")

    def test_another_number_of_partitions_is_refused(self):
        self.assertIn("has 8 partitions, and this node was started with 9", self.misfit(2, "9"))

    def test_a_node_of_another_store_is_refused_and_moves_no_partition(self):
        before = self.cluster.status()["partitions"]
        self.assertIn("have another store", self.misfit(4, postgres.server().new_store()))
        self.assertEqual(self.cluster.status()["partitions"], before)


class Changes(WorkspaceTest, Talking):
    def setUp(self):
        super().setUp()
        self.nats = self.enterContext(Nats(self.folder))
        self.cluster = self.enterContext(shops(self.folder, self.nats.url))

    def test_a_request_waits_on_while_its_agent_is_handed_over(self):
        self.cluster.start([None, None])
        home, node = self.cluster.home_of("shop1"), self.elsewhere("shop1")
        events = self.events(node)
        with concurrent.futures.ThreadPoolExecutor() as pool:
            waiting = pool.submit(self.ask, node, "shop1", "slowly(1)", wait=50, key="slow")
            eventually(lambda: "began(1)" in node.call("GET", "/agents/shop1").json["beliefs"])
            self.assertEqual(home.end(signal.SIGTERM), 143)
            self.assertEqual([each["name"] for each in self.cluster.status()["nodes"]], [node.name])
            self.assertEqual(self.tell(node, "shop1", "stock(go, 1)").status, 200)
            goal = waiting.result()
        self.assertEqual((goal.status, goal.json["status"]), (202, "achieved"))
        again = self.ask(node, "shop1", "slowly(1)", key="slow")
        self.assertEqual(again.json["id"], goal.json["id"])
        gap = next(each for each in events if each.type == "gap")
        self.assertIn("has left", gap.data["reason"])
        next(each for each in events if each.data.get("subject") == "stock(go,1)")

    def test_a_backup_of_the_running_cluster_is_all_that_a_new_one_needs(self):
        store, server = self.cluster.arguments[-1], postgres.server().url
        schema, restored = store.split("=")[1], server.rsplit("/", 1)[0] + "/restored"
        [node] = self.cluster.start([None])
        goal = self.ask(node, "shop1", "slowly(1)").headers["Location"]
        eventually(lambda: "began(1)" in node.call("GET", "/agents/shop1").json["beliefs"])
        dump = subprocess.check_output(["pg_dump", "--format=custom", "--schema", schema, server])
        self.tell(node, "shop1", 'note("too late")')
        node.end(signal.SIGTERM)
        self.nats.kill()
        self.nats.wipe()
        self.nats.start()

        subprocess.run(["psql", "-qX", server, "-c", "CREATE DATABASE restored"], check=True)
        subprocess.run(["pg_restore", "--single-transaction", "--dbname", restored], input=dump,
                       check=True)
        node.cluster.arguments[-1] = f"{restored}?schema={schema}"
        self.assertIn("has 8 partitions, and not 64", self.misfit(2, "64"))
        node.start()
        self.tell(node, "shop1", "stock(go, 1)")
        self.assertEqual(node.call("GET", goal + "?wait=30").json["status"], "achieved")
        self.assertNotIn('note("too late")', node.call("GET", "/agents/shop1").json["beliefs"])

    def test_a_node_waits_for_nats_and_says_so(self):
        self.nats.kill()
        self.assertIn("cannot connect", self.cluster.run_status().stderr)
        node = self.cluster.add()
        node.launch()
        eventually(lambda: "is out of reach, and this node waits" in node.log)
        self.nats.start()
        node.wait_until_listening()
        self.assertEqual(self.tell(node, "shop1", "stock(bolts, 1)").status, 200)

        self.nats.kill()
        eventually(lambda: node.log.count("is out of reach") == 2)
        self.assertEqual(node.call("GET", "/healthz").refusal, (503, "cut_off"))
        with concurrent.futures.ThreadPoolExecutor() as pool:
            waiting = pool.submit(node.call, "GET", "/agents/shop1")
            time.sleep(0.2)
            self.nats.start()
            self.assertIn("stock(bolts,1)", waiting.result().json["beliefs"])
        self.assertEqual(node.call("GET", "/healthz").status, 200)

        self.assertEqual(node.end(signal.SIGTERM), 143)
        status = self.cluster.run_status()
        self.assertEqual(status.returncode, 1)
        self.assertIn("partitions without a node: 0-7", status.stdout)


class Access(WorkspaceTest, Talking):
    def certify(self, name):
        subprocess.run(f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes "
                       f"-subj /CN={name} -addext subjectAltName=DNS:localhost -days 1 "
                       f"-keyout {name}.key -out {name}.pem".split(),
                       cwd=self.folder, check=True, capture_output=True)
        return self.folder / f"{name}.pem", self.folder / f"{name}.key"

    def refusal(self, url, *flags, state="postgresql://127.0.0.1:1/unused"):
        write_shops(self.folder)
        result = self.tenet("serve", "shops.mas2j", "--listen", "127.0.0.1:0", "--state", state,
                            "--cluster", url, *flags)
        self.assertEqual(result.returncode, 2, result.stderr)
        self.assertNotIn("planted", result.stdout + result.stderr)
        return result.stderr

    def test_both_servers_with_passwords_and_tls(self):
        (server, server_key), (client, client_key) = self.certify("server"), self.certify("client")
        nats = self.enterContext(Nats(self.folder, f"""
            tls {{ cert_file: "{server}", key_file: "{server_key}",
                   ca_file: "{client}", verify: true }}
            authorization {{ users: [{{ user: tenet, password: {json.dumps(PASSWORD)},
              permissions: {{ publish: ["shops.>", "$KV.shops_leases.>", "$JS.API.>", "$JS.ACK.>"]
                              subscribe: ["shops.>"] }} }}] }}"""))
        database = postgres.Server()
        self.addCleanup(database.order, "remove")
        database.require_tls(server, server_key)
        store = database.new_store().replace("127.0.0.1", "localhost")
        state = f"{store}&sslmode=verify-full&sslrootcert={server}"
        place = f"localhost:{nats.port}?name=shops&cert={client}&key={client_key}"
        url = f"tls://tenet:{PASSWORD_IN_URL}@{place}&ca={server}"

        for wrong, message in ((url.replace("7d41", "7d42"), "Authorization Violation"),
                               (url.replace(f"&ca={server}", ""), "self-signed"),
                               (url.replace("localhost", "127.0.0.1"), "mismatch")):
            self.assertIn(message, self.refusal(wrong))
        self.assertIn("certificate", self.refusal(url, "--partitions", "8", state=state.replace(
            f"sslrootcert={server}", f"sslrootcert={client}")))
        self.assertIn("password", self.refusal(url, state=state.replace("@", "planted@")))

        self.cluster = self.enterContext(shops(self.folder, url, state))
        first = self.cluster.add()
        first.start("--trace", "first.trace")
        self.cluster.url = url.replace(f":{PASSWORD_IN_URL}", "")
        self.cluster.environment["NATS_PASSWORD"] = PASSWORD
        self.cluster.start([None])
        self.assertEqual(self.tell(self.elsewhere("shop1"), "shop1", "stock(bolts, 1)").status, 200)

        database.order("crash")
        with concurrent.futures.ThreadPoolExecutor() as pool:
            waiting = pool.submit(self.tell, first, "shop1", "stock(bolts, 2)", key="second")
            eventually(lambda: " waits: " in self.cluster.run_status().stdout,
                       self.cluster.describe)
            late = self.cluster.add()
            late.launch()
            eventually(lambda: "the agents wait" in late.log, self.cluster.describe)
            shown = self.cluster.describe() + self.cluster.run_status("--json").stdout
            database.order("resume")
            late.wait_until_listening()
            self.assertIn(waiting.result().status, (200, 503))
        self.assertEqual(first.end(signal.SIGTERM), 143)
        shown += self.cluster.describe() + (self.folder / "first.trace").read_text()
        for secret in "planted", store.split(":")[2].split("@")[0]:
            self.assertNotIn(secret, shown)

    def test_a_token(self):
        nats = self.enterContext(Nats(self.folder, 'authorization { token: "planted-1" }'))
        place = nats.url.removeprefix("nats://")
        self.assertIn("Authorization Violation", self.refusal(f"nats://planted-2@{place}"))
        self.assertIn("does not offer TLS", self.refusal(f"tls://planted-1@{place}"))
        self.assertIn("no cluster named 'tenet'",
                      self.tenet("cluster", "status", f"nats://planted-1@{place}").stderr)
        self.environment["NATS_TOKEN"] = "planted-1"
        self.assertIn("no cluster named 'tenet'", self.tenet("cluster", "status", nats.url).stderr)

    def test_a_credentials_file(self):
        accounts = Accounts(self.folder)
        nats = self.enterContext(Nats(self.folder, accounts.settings))
        (self.folder / "stranger.creds").write_text(accounts.credentials(is_trusted=False))
        for url in nats.url, f"{nats.url}?creds=stranger.creds":
            self.assertIn("Authorization Violation", self.refusal(url))
        whole = accounts.credentials()
        for damaged in "", whole[:whole.index("\nSU")], whole.replace("\nSU", "\nSUplanted"):
            (self.folder / "damaged.creds").write_text(damaged)
            self.assertIn("a valid seed", self.refusal(f"{nats.url}?creds=damaged.creds"))

        plain, windows = self.folder / "plain.creds", self.folder / "windows.creds"
        plain.write_text(accounts.credentials())
        windows.write_text(accounts.credentials(), encoding="utf-8-sig", newline="\r\n")
        self.cluster = self.enterContext(
            shops(self.folder, f"{nats.url}?creds={plain}", postgres.server().new_store()))
        self.cluster.add().start()
        self.cluster.url = f"{nats.url}?creds={windows}"
        self.cluster.start([None])
        self.assertEqual(self.tell(self.elsewhere("shop1"), "shop1", "stock(bolts, 1)").status, 200)

    def test_mistakes_are_named_without_the_password(self):
        place = f"127.0.0.1:{free_port('127.0.0.1')}"
        for url, message in ((f"http://a:planted@{place}", "begins otherwise"),
                             (f"nats://a:planted/1@{place}", "ambiguous"),
                             (f"nats://a:planted?1@{place}", "ambiguous"),
                             (f"nats://a:planted#1@{place}", "ambiguous"),
                             ("nats://a:planted", "no number for a port"),
                             ("nats://a:planted@", "no host"),
                             (f"nats://{place}?password=planted", "a setting other than"),
                             (f"nats://{place}?creds=planted", "creds= cannot be read"),
                             (f"nats://{place}?name=a.b", "a cluster's name")):
            self.assertIn(message, self.refusal(url))
        nats = self.enterContext(Nats(self.folder, has_jetstream=False))
        self.assertIn("has no JetStream", self.refusal(nats.url))
        self.assertIn("--fresh", self.refusal(nats.url, "--fresh"))
        self.assertIn("only with --cluster",
                      self.tenet("serve", "shop.asl", "--state", "a.db", "--state", "b.db").stderr)
