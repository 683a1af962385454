"""`tenet serve --state`: whatever was answered outlasts `kill -9`."""

import http.client
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

from serving import SHOP, ServerTest


class Restarts(ServerTest):
    def start(self, program=SHOP):
        self.program = program
        self.serve("--state", "shop.db", program=program)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        self.start(self.program)

    def test_keys_goals_and_approvals_go_on(self):
        self.start()
        told = self.tell("stock(a, 1)", key="belief").text
        self.tell("stock(a, 2)")
        done = self.ask("quote(bolts, _)", 60).json
        slow, doomed = (self.ask(f"slowly({n})", key=str(n)).json for n in (1, 2))
        kept = self.ask("stocked(a)", 60).headers["Location"]
        shipping = self.ask("deliver(a)").json["id"]
        self.eventually(lambda: self.agent()["approvals"])
        self.restart()

        self.assertEqual(self.tell("stock(a, 1)", key="belief").text, told)
        self.assertIn("stock(a,2)", self.beliefs())
        self.assertEqual(self.ask("slowly(1)", key="1").json, slow)
        self.assertEqual(self.goal(done["id"]), done)
        self.assertEqual(self.goal(slow["id"])["status"], "intended")
        for path in f"/agents/shop/goals/{doomed['id']}", kept:
            self.assertEqual(self.call("DELETE", path).json["status"], "cancelled")
        approval = self.call("GET", "/approvals").json["approvals"][0]["id"]
        self.call("POST", f"/agents/shop/approvals/{approval}", {"approved": True})
        self.tell("stock(go, 1)")
        self.restart()

        self.assertEqual([self.goal(name, 60)["status"]
                          for name in (slow["id"], doomed["id"], shipping)],
                         ["achieved", "cancelled", "achieved"])
        self.eventually(lambda: "undone(2)" in self.beliefs() and not self.agent()["desires"])
        self.assertNotIn(self.ask("go(home)").json["id"], (done["id"], slow["id"], shipping))

    def test_events_resume_and_why_remembers(self):
        self.start()
        events = self.events()
        for number in range(3):
            self.tell(f"stock(a, {number})")
        seen = list(islice(events, 3))
        self.restart()
        self.tell("stock(a, 3)")
        resumed = list(islice(self.events(last=seen[0].id), 3))
        self.assertEqual(resumed[:2], seen[1:])
        self.assertEqual(resumed[2].data["subject"], "stock(a,3)")
        answer = self.call("GET", "/agents/shop/why?term=stock(a,1)").json
        self.assertTrue(answer["whole_trace"])
        self.assertIn("replaced stock(a,0)", answer["text"])

    def test_the_tools_and_beliefs_of_many_agents(self):
        self.write("tank.asl", "belief level(N: int) key none.",
                   "belief mode(M: atom) key none shared.")
        self.write("farm.mas2j", "MAS farm { agents: tank #300; }")
        self.serve("farm.mas2j", "--state", "farm.db", program=None)
        self.tell("level(7)", "tank200")
        self.tell("mode(dry)", "tank1")
        self.kill()
        self.serve("farm.mas2j", "--state", "farm.db", program=None)
        tools = self.call("POST", "/mcp", {"jsonrpc": "2.0", "id": 1, "method": "tools/list"})
        self.assertEqual([(each["name"], each["inputSchema"]["required"])
                          for each in tools.json["result"]["tools"][:2]],
                         [("level", ["n", "agent"]), ("mode", ["m", "agent"])])
        self.assertEqual(self.beliefs("tank200"), ["level(7)", "mode(dry)"])

    def retry_through_kills(self, program, kills, most):
        self.start(program + """
            desire pay(N).  total(0).
            @pay[atomic] +!pay(N) : total(T) <- -+total(T + 1); +paid(N).""")
        dice, numbers, answered, unsure = random.Random(8), count(), {}, []

        def client():
            while True:
                number = next(numbers)
                try:
                    answered[number] = self.ask(f"pay({number})", key=str(number)).json["id"]
                except (OSError, http.client.HTTPException):
                    return unsure.append(number)

        for _ in range(kills):
            enough = len(answered) + dice.randint(1, most)
            with ThreadPoolExecutor(4) as pool:
                clients = [pool.submit(client) for _ in range(4)]
                self.eventually(lambda: len(answered) >= enough)
                self.kill()
            for each in clients:
                each.result()
            self.start(self.program)
        for name in answered.values():
            self.assertEqual(self.goal(name, 60)["status"], "achieved")
        for number in [*unsure, *answered]:
            reply = self.ask(f"pay({number})", key=str(number)).json
            self.assertEqual(self.goal(reply["id"], 60)["status"], "achieved")
        self.assertIn(f"total({len(unsure) + len(answered)})", self.beliefs())

    def test_a_client_that_retries_is_served_exactly_once(self):
        self.retry_through_kills("", 6, 30)

    def test_also_by_an_agent_that_is_mostly_in_long_queries(self):
        self.retry_through_kills(
            "!think. +!think <- .count(.range(_, 1, 100000), _); !!think.", 3, 5)
