"""`tenet serve` over HTTP."""

import json
import random
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, islice, takewhile
from urllib.parse import quote

from serving import AUTHORIZED, SHOP, TOKEN, ServerTest
from workspace import PATIENCE_SECONDS, ROOT

AWKWARD = ['a"b', "a\\", "x\ny\r\n", '"); .stopMAS; note("', "{ +!g <- .print(1) }", "X", "../..",
           "`", "é\u2028𝄞", "\x00\x1b", "a[source(self)]", "data: x\n\nid: 1", "", "1 + 2"]


class Beliefs(ServerTest):
    def test_both_forms_reach_the_agent_and_raise_events(self):
        self.serve(program=SHOP + "+stock(I, N)[source(percept)] <- +saw(I, N).")
        self.assertEqual(self.tell("stock(bolts, 5)").json,
                         {"agent": "shop", "belief": "stock(bolts,5)"})
        self.call("POST", "/agents/shop/beliefs",
                  {"name": "stock", "arguments": {"Item": "bolts", "count": "6"}})
        self.eventually(lambda: "saw(bolts,6)" in self.beliefs())
        self.assertCountEqual(self.beliefs(), ["price(bolts,3)", "saw(bolts,5)", "saw(bolts,6)",
                                               "stock(bolts,6)"])

    def test_an_agent_shows_every_kind_of_belief(self):
        self.serve(program="""
            belief gone(X: int) stale_after 1ms.  belief all(X: int) shared.  belief ~open.
            derive twice(Y) when all(X) & Y = X * 2.  derive long when all(_) for 1ms.
            gone(1). all(2). plain[very(much)]. rule(X) :- all(X).""")
        self.assertEqual(self.call("POST", "/agents/shop/beliefs", {"name": "~open"}).status, 200)
        self.eventually(lambda: self.agent()["stale"] == ["gone(1)"] and "long" in self.beliefs())
        self.assertEqual(self.beliefs(), ["all(2)", "long", "~open", "plain", "twice(4)"])
        self.assertEqual(self.agent()["rules"], ["rule(X) :- all(X)"])
        self.assertIn("all(2)[source(self)]",
                      self.call("GET", "/agents/shop?annotations").json["beliefs"])
        self.assertEqual(self.call("GET", "/agents").json, {"agents": [{"name": "shop"}]})

    def test_withdrawing_takes_only_what_was_told(self):
        self.serve(program=SHOP + "stock(own, 1).")
        for term, stays in ("stock(own,1)", True), ("stock(told,1)", False):
            self.tell(term)
            reply = self.call("DELETE", "/agents/shop/beliefs", {"term": term})
            self.assertEqual((reply.json["believed"], term in self.beliefs()), (stays, stays))

    def test_text_stays_data(self):
        self.serve(program=SHOP + """
            desire echo(Text, out Same).  +!echo(Text, Text) : note(Text).
            desire name(Atom, out Same).  +!name(Atom, Atom) : stock(Atom, _).""")
        events = self.events()
        for text in AWKWARD:
            for belief, arguments, goal in (
                    ("note", {"text": text}, ("echo", "text")),
                    ("stock", {"item": text, "count": 1}, ("name", "atom"))):
                with self.subTest(text=text, belief=belief):
                    told = self.call("POST", "/agents/shop/beliefs",
                                     {"name": belief, "arguments": arguments}).json["belief"]
                    self.assertIn(told, self.beliefs())
                    self.assertEqual(self.tell(told).json["belief"], told)
                    self.assertEqual(next(each.data["subject"] for each in events
                                          if each.data["to"] == "added"), told)
                    reply = self.call("POST", "/agents/shop/goals?wait=60",
                                      {"name": goal[0], "arguments": {goal[1]: text}})
                    self.assertEqual(reply.json["outputs"], {"same": text})
        self.assertEqual(len(self.beliefs()), 1 + 2 * len(AWKWARD))

    def test_a_refusal_changes_nothing(self):
        self.serve(program=SHOP + "+jag_awaking <- +woken.")
        before, events = self.agent(), self.events()
        invalid, undeclared, bad = (422, "invalid_input"), (422, "undeclared"), (400, "bad_request")
        cases = [("beliefs", {"term": term}, invalid) for term in (
            "stock(bolts, X)", "stock(bolts, 1 + 2)", "stock(bolts, 1.5)", 'stock("bolts", 1)',
            "stock(bolts, 1)[source(self)]", "anything(.stopMAS)", "anything({ +!g <- true })",
            "anything(math.pi)", "ns::stock(bolts, 1)", "stock(a, 1) :- true", "stock(a, 1). b",
            "+!g <- true", "anything(9007199254740993)", "", "7", "anything(" + "[" * 100000)]
        cases += [("beliefs", {"term": term}, undeclared)
                  for term in ("price(bolts, 0)", "stock(bolts)", "~stock(a, 1)", "deliver(a)")]
        cases += [("goals", {"term": term}, undeclared)
                  for term in ("plain", "stock(a, 1)", "kqml_received(a, tellHow, b, c)")]
        cases += [("goals", {"term": term}, invalid) for term in (
            "go(away)", "deliver(X)", "deliver(f(X))", "quote(bolts, 3)", "quote(bolts, X + 1)",
            "!deliver(a)", "deliver(a)[hard_deadline(1)]")]
        cases += [("beliefs", {"name": "stock", "arguments": arguments}, invalid) for arguments in (
            {"item": "a"}, {"item": "a", "count": 1, "cuont": 2}, {"item": 1, "count": 1}, [],
            {"item": "a", "ITEM": "b", "count": 1}, {"item": "a", "count": 2 ** 53 + 1})]
        cases += [("beliefs", body, bad) for body in (
            {}, [], 7, {"term": 1}, {"term": "note(a)", "name": "note"}, {"name": "note", "x": 1})]
        cases += [("beliefs", body, (400, "bad_json"))
                  for body in (b"", b"{", b'{"term": "\xff"}', b"[" * 100000)]
        for route, body, refusal in cases:
            with self.subTest(body=str(body)[:80]):
                self.assertEqual(self.call("POST", f"/agents/shop/{route}", body).refusal, refusal)
        self.assertEqual(self.tell("note(a)", "nobody").refusal, (404, "unknown_agent"))
        self.assertEqual(self.agent(), before)
        self.tell("stock(last, 1)")
        self.assertEqual(next(events).data["subject"], "stock(last,1)")

    def test_mangled_terms_are_refused_or_read_back(self):
        self.serve()
        dice = random.Random(8)
        for _ in range(300):
            text = list('anything(f(-1.5e3, [a, "b\\n", ~c], `d e`))')
            for _ in range(dice.randint(1, 3)):
                text[dice.randrange(9, len(text))] = dice.choice([*"()[]{},.|\"'`\\_X:+-! ", ""])
            reply = self.tell("".join(text))
            self.assertIn(reply.status, (200, 422), text)
            if reply.status == 200:
                self.assertEqual(self.tell(reply.json["belief"]).json, reply.json)

    def test_a_byte_order_mark_and_crlf_read_the_same(self):
        self.serve()
        body = '\ufeff{\r\n"term": "note(\\"é\\")\\r\\n"\r\n}\r\n'.encode()
        self.assertEqual(self.call("POST", "/agents/shop/beliefs", body).json["belief"],
                         'note("é")')

    def test_input_waits_for_a_long_query_and_acts_once(self):
        self.serve(program=SHOP + """
            !think.  +!think <- .count(.range(_, 1, 200000), _); !!think.""")
        with ThreadPoolExecutor(8) as pool:
            replies = list(pool.map(lambda i: self.ask(f"slowly({i % 2})", key=str(i % 2)).json,
                                    range(16)))
        self.assertEqual(len({reply["id"] for reply in replies}), 2)
        self.assertEqual(self.tell("stock(bolts, 1)").status, 200)
        self.assertIn("stock(bolts,1)", self.beliefs())


class Goals(ServerTest):
    def test_a_goal_goes_from_accepted_to_achieved(self):
        self.serve()
        posted = self.ask("slowly(1)")
        self.assertEqual((posted.status, posted.json["status"]), (202, "accepted"))
        self.eventually(lambda: "began(1)" in self.beliefs())
        self.assertEqual(self.call("GET", posted.headers["Location"]).json["status"], "intended")
        self.assertEqual(self.goal(posted.json["id"], wait=0.01)["status"], "intended")
        self.assertEqual([(each["goal"], each["status"]) for each in self.agent()["desires"]],
                         [("slowly(1)", "intended")])
        with ThreadPoolExecutor() as pool:
            waiting = pool.submit(self.goal, posted.json["id"], 300)
            self.eventually(lambda: "tenet_open_requests 2" in self.call("GET", "/metrics").text)
            self.tell("stock(go, 1)")
            self.assertEqual(waiting.result()["status"], "achieved")
        self.assertEqual(self.agent()["intentions"], [])

    def test_outputs_and_failures(self):
        self.serve(program=SHOP + """
            desire late deadline 1ms.  +!late <- .wait(1h).  -!late <- +handled.
            desire quit.  +!quit <- .drop_all_intentions.
            desire die.  +!die <- .kill_agent(shop); .wait(1h).""")
        self.assertEqual(self.ask("quote(bolts, P)", 60).json["outputs"], {"price": 3})
        for goal, status, error in (("quote(nuts, _)", "failed", "no_plan"),
                                    ("late", "failed", "deadline"), ("quit", "dropped", None)):
            ended = self.ask(goal, 60).json
            self.assertEqual((ended["status"], ended.get("error")), (status, error))
            if goal == "late":
                self.eventually(lambda: "handled" in self.beliefs())
        doomed = self.ask("die").json["id"]
        self.eventually(lambda: self.goal(doomed)["ended"])
        self.assertEqual(self.goal(doomed)["reason"], "its agent has ended")

    def test_cancelling_stops_the_plan_once_nobody_wants_it(self):
        self.serve()
        first, second = (self.ask("slowly(1)").headers["Location"] for _ in range(2))
        self.eventually(lambda: "began(1)" in self.beliefs())
        self.assertEqual(self.call("DELETE", first).json["status"], "cancelled")
        self.assertEqual(self.call("GET", second).json["status"], "intended")
        self.assertNotIn("undone(1)", self.beliefs())
        self.call("DELETE", second)
        self.eventually(lambda: "undone(1)" in self.beliefs() and not self.agent()["intentions"])
        self.assertEqual(self.call("DELETE", second).json["status"], "cancelled")
        done = self.ask("go(home)", 60).headers["Location"]
        self.assertEqual(self.call("DELETE", done).refusal, (409, "goal_ended"))
        self.assertEqual(self.call("GET", done + "0").refusal, (404, "unknown_goal"))
        self.assertEqual(self.call("GET", done.replace("shop", "other")).status, 404)

    def test_a_maintained_goal_lasts_until_it_is_cancelled(self):
        self.serve()
        reply = self.ask("stocked(nuts)", 60)
        self.assertEqual(reply.json["maintained"]["status"], "dormant")
        self.tell("stock(nuts, 0)")
        self.eventually(lambda: "stock(nuts,1)" in self.beliefs())
        self.assertEqual(self.call("DELETE", reply.headers["Location"]).json["status"], "cancelled")
        self.assertEqual(self.agent()["desires"], [])

    def test_the_arguments_of_a_desire_take_the_types_of_their_uses(self):
        self.serve(program="""
            belief size(Of: atom, Is: number).  belief label(Text: string).
            action paint(Colour: one_of(red, blue), Coats: int) via model.
            derive big(X) when size(X, S) & S > 9.
            named(T) :- label(T).
            town(rome).
            desire a(X) when big(X).
            desire b(T) achieve named(T).
            desire c(C, N).  +!c(C, N) : size(C, N) <- !sub(N, C).  +!sub(N, C) <- paint(C, N).
            desire d(X, Y, Z, _).  +!d(X, up, Z, _) : town(X) <- .print(Z).
            desire e(X).  +!e(X) : size(X, _) | label(X).""")
        self.assertEqual(self.agent()["accepts"]["goals"], [
            "a(X: atom)", "b(T: string)", "c(C: one_of(red, blue), N: int)",
            "d(X: atom, Y: atom, Z: term, Argument4: term)", "e(X: term)"])

    def test_approvals(self):
        self.serve()
        goals = {item: self.ask(f"deliver({item})").json["id"] for item in ("yes", "no")}
        self.eventually(lambda: len(self.agent()["approvals"]) == 2)
        waiting = self.call("GET", "/approvals").json["approvals"]
        self.assertEqual(waiting, self.call("GET", "/agents/shop/approvals").json["approvals"])
        for each in waiting:
            path = f"/agents/shop/approvals/{each['id']}"
            self.assertEqual(self.call("POST", path, {"approved": "no"}).status, 400)
            verdict = {"approved": each["action"] == "ship(yes)"}
            self.assertEqual(self.call("POST", path, verdict).status, 200)
            self.assertEqual(self.call("POST", path, verdict).refusal, (404, "unknown_approval"))
        self.assertEqual(self.goal(goals["yes"], 60)["status"], "achieved")
        self.assertEqual(self.goal(goals["no"], 60)["error"], "denied")

    def test_a_key_acts_once(self):
        self.serve()
        self.assertEqual(self.tell("stock(a, b)", key="k").status, 422)
        first = self.tell("stock(a, 1)", key="k")
        self.tell("stock(a, 2)")
        self.assertEqual(self.tell("stock(a, 1)", key="k").text, first.text)
        self.assertEqual(self.tell("stock(a, 3)", key="k").refusal, (422, "key_reused"))
        self.assertIn("stock(a,2)", self.beliefs())
        self.assertEqual(self.ask("go(home)", 60, "g").json, self.ask("go(home)", 60, "g").json)
        self.assertEqual(self.tell("stock(a, 1)", key="k" * 256).status, 400)

    def test_a_key_is_forgotten_after_its_lifetime(self):
        self.serve("--key-lifetime", "1ms")
        self.tell("stock(a, 1)", key="k")
        self.eventually(lambda: self.tell("stock(a, 2)", key="k").status == 200)

    def test_stopping_answers_those_who_wait(self):
        process = self.serve(program=SHOP + '+note("stop") <- .stopMAS(0, 7).')
        events = self.events()
        with ThreadPoolExecutor() as pool:
            waiting = pool.submit(self.ask, "slowly(1)", 300)
            self.eventually(lambda: "began(1)" in self.beliefs())
            self.assertEqual(self.tell('note("stop")').status, 200)
            self.assertEqual(waiting.result().json["status"], "intended")
        self.assertEqual(list(events)[-1].data["subject"], 'note("stop")')
        self.assertEqual(process.wait(PATIENCE_SECONDS), 7)


class Watching(ServerTest):
    def why(self, term, flags=""):
        return self.call("GET", f"/agents/shop/why?term={quote(term)}{flags}")

    def test_why_tells_the_history_and_knows_plain_beliefs(self):
        self.serve(program=SHOP + "desire order(I) when price(I, _) & stock(I, N) & N < 2.")
        self.tell("stock(bolts, 5)")
        self.ask("deliver(bolts)")
        self.eventually(lambda: self.agent()["approvals"])
        self.assertRegex(self.why("ship(X)").json["text"],
                         r"(?s)it was requested.*the request for deliver\(bolts\) was accepted")
        self.assertIn("N < 2 is false, with N = 5", self.why("!order(bolts)", "&not").json["text"])
        self.assertEqual(self.why("price(bolts, _)").json["answers"][0]["state"], "believed")
        self.assertEqual(self.why("stock(bolts, _)").json["now"],
                         [{"subject": "stock(bolts,5)", "reason": "a percept"}])
        self.assertEqual(self.why("nothing").json["answers"], [])
        self.assertEqual(self.why("p(").status, 422)
        self.assertEqual(self.call("GET", "/agents/shop/why").status, 400)

    def test_a_stream_resumes_where_it_stopped(self):
        self.write("other.asl", "belief stock(Item: atom, Count: int).")
        self.serve("other.asl")
        live = self.events()
        for count in range(6):
            self.tell(f"stock(a, {count})", ("shop", "other")[count % 2])
        seen = list(islice(live, 6))
        self.assertEqual([each.data["subject"] for each in seen],
                         [f"stock(a,{count})" for count in range(6)])
        self.assertEqual(list(islice(self.events(last=seen[1].id), 4)), seen[2:])
        self.assertEqual(list(islice(self.events(f"?agent=other&after={seen[1].id}"), 2)),
                         seen[3::2])
        self.assertEqual(next(self.events(last="0")).data["seq"], 1)
        stranger = self.events(last="00000000-2")
        self.assertEqual((next(stranger).type, next(stranger).data["seq"]), ("gap", 1))
        self.assertEqual(self.call("GET", "/events?after=x").status, 400)

    def test_a_reader_that_takes_nothing_stalls_no_one_and_is_told_of_its_gap(self):
        self.serve(program="""
            belief blob(N: int, Text: string) key none.  belief seed(Text: string).
            desire make(N).  +!make(N) : seed(Text) <- +blob(N, Text).""")
        self.call("POST", "/agents/shop/beliefs",
                  {"name": "seed", "arguments": {"text": "x" * 400_000}})
        stalled, reader = self.events(), self.events()
        for number in range(110):
            self.assertEqual(self.ask(f"make({number})", 60).json["status"], "achieved")
            self.assertTrue(next(each.data["subject"] for each in reader
                                 if each.data["kind"] == "belief").startswith(f"blob({number},"))
        before = list(takewhile(lambda each: each.type != "gap", stalled))[-1]
        resumed = self.events(last=before.id)
        self.assertEqual(next(resumed).type, "gap")
        # On a slow machine the server has hung up on the stalled reader by now.
        self.assertGreater(next(chain(stalled, resumed)).data["seq"], before.data["seq"] + 1)
        answer = self.why("seed(_)").json
        self.assertEqual((answer["whole_trace"], answer["answers"][0]["state"]),
                         (False, "believed"))

    def test_metrics(self):
        self.serve()
        self.tell("stock(a, 1)")
        self.call("GET", "/no/such/path")
        self.call("GET", "/agents", authorized=False)
        lines = self.call("GET", "/metrics").text.splitlines()
        for line in lines:
            self.assertRegex(line, r'^(# (HELP|TYPE) \w+ .+|\w+(\{(\w+="[^"]*",?)+\})? [\d.e+-]+)$')
        for line in ('tenet_transitions_total{kind="belief",to="added"} 1', "tenet_agents 1",
                     'tenet_http_requests_total{method="POST",route="/agents/{agent}/beliefs",'
                     'code="200"} 1', 'tenet_http_requests_total{method="",route="",code="401"} 1',
                     'tenet_http_request_duration_seconds_bucket{le="+Inf"} 3'):
            self.assertIn(line, lines)

    def test_the_openapi_document_has_every_field_of_the_answers(self):
        self.serve()
        reply = self.call("GET", "/openapi.json")
        schemas = reply.json["components"]["schemas"]
        self.assertLessEqual(set(re.findall(r'"#/components/schemas/(\w+)"', reply.text)),
                             set(schemas))
        for name, answer in (("Belief", self.tell("stock(a, 1)")),
                             ("Goal", self.ask("quote(bolts, _)", 60)),
                             ("Goal", self.ask("quote(nuts, _)", 60)),
                             ("Goal", self.ask("stocked(a)", 60)), ("Why", self.why("stock(_, _)")),
                             ("Agent", self.call("GET", "/agents/shop")),
                             ("Error", self.tell("x"))):
            self.assertLessEqual(set(schemas[name]["required"]), set(answer.json))
            self.assertLessEqual(set(answer.json), set(schemas[name]["properties"]))


class Guards(ServerTest):
    def test_every_route_but_one_needs_the_token(self):
        self.serve()
        for path, methods in self.call("GET", "/openapi.json").json["paths"].items():
            path = path.replace("{agent}", "shop").replace("{id}", "1")
            for method in methods:
                for header in "", "Bearer ", "Bearer x", f"Bearer {TOKEN}x", f"Basic {TOKEN}":
                    reply = self.call(method.upper(), path, {"term": "stock(a, 1)"},
                                      {"Authorization": header} if header else {}, False)
                    self.assertEqual(reply.status, 200 if path == "/healthz" else 401, path)
        self.assertEqual(self.beliefs(), ["price(bolts,3)"])
        self.assertEqual(self.call("GET", "/agents", None,
                                   {"Authorization": f"bearer {TOKEN}"}).status, 200)

    def test_a_token_is_made_if_none_is_given(self):
        self.environment["TENET_TOKEN"] = ""
        self.serve()
        token = re.search(r"^token: (\w{32,})$", self.log, re.MULTILINE)[1]
        for given, status in (token, 200), ("", 401):
            self.assertEqual(self.call("GET", "/agents", None,
                                       {"Authorization": f"Bearer {given}"}).status, status)

    def test_host_and_origin(self):
        self.serve("--allow-host", "Agents.test")
        own = f"127.0.0.1:{self.port}"
        for host, origin, status in (
                (own, f"http://{own}", 200), ("LOCALHOST:1", None, 200), ("[::1]:80", None, 200),
                ("agents.test", "https://agents.test", 200), ("other.test", None, 403),
                ("localhost.other.test", None, 403), ("other.test", "http://other.test", 403),
                (own, "http://other.test", 403), (own, "null", 403),
                (own, "http://127.0.0.1", 403)):
            headers = {"Host": host, **({"Origin": origin} if origin else {})}
            for path in "/agents", "/healthz":
                self.assertEqual(self.call("GET", path, None, headers).status, status, headers)

    def test_bad_addresses_and_tokens_are_usage_errors(self):
        self.serve()
        for address, message in (("0.0.0.0:0", "--allow-host"), ("8420", "127.0.0.1:8420"),
                                 ("127.0.0.1:70000", "cannot listen"), (":80", "cannot listen"),
                                 (f"localhost:{self.port}", "in use")):
            result = self.tenet("serve", "shop.asl", "--listen", address)
            self.assertEqual(result.returncode, 2)
            self.assertIn(message, result.stderr)
        self.environment["TENET_TOKEN"] = TOKEN + "\n"
        result = self.tenet("serve", "shop.asl")
        self.assertEqual(result.returncode, 2)
        self.assertNotIn(TOKEN, result.stderr)

    def test_no_secret_reaches_an_answer_event_or_file(self):
        key = self.environment["SERVICE_KEY"] = "planted-key-77c01b9e"
        self.write("tenet.toml", "[endpoints.ops]", 'url = "http://127.0.0.1:9"',
                   'headers = { Authorization = "Bearer ${SERVICE_KEY}" }')
        process = self.serve("--trace", "trace.jsonl", "--state", "shop.db",
                             program=SHOP + "+note(T) <- .print(T).")
        events, replies = self.events(), []
        for secret in TOKEN, key:
            named = json.dumps({"name": "note", "arguments": {"text": secret}})
            replies += [
                self.tell(f'note("{secret}")'), self.ask(f'deliver("{secret}")'), self.tell(secret),
                self.call("POST", "/agents/shop/beliefs", named.replace("-", "\\u002d").encode()),
                self.tell('note("a")', key=secret), self.call("GET", f"/agents/{secret}"),
                self.call("GET", f"/agents/{secret.replace('-', '%2d')}")]
        self.assertEqual({reply.refusal for reply in replies}, {(422, "holds_secret")})
        replies += [self.tell('note("harmless")'), self.call("GET", "/metrics")]
        self.stop(process)
        for seen in (replies, list(events), self.log, (self.folder / "trace.jsonl").read_text(),
                     (self.folder / "shop.db").read_bytes()):
            self.assertIn("harmless", str(seen))
            self.assertNotIn("planted", str(seen))

    def test_limits_of_size(self):
        self.serve()
        body = json.dumps({"term": 'note("a")'}).encode()
        self.assertEqual(self.call("POST", "/agents/shop/beliefs", body.ljust(1 << 20)).status, 200)
        self.assertEqual(self.call("POST", "/agents/shop/beliefs", body.ljust(4 << 20)).refusal,
                         (413, "too_large"))
        chunked = self.connect()
        chunked.request("POST", "/agents/shop/beliefs", iter([b" " * 65536] * 20), AUTHORIZED)
        self.assertEqual(chunked.getresponse().status, 413)
        self.assertEqual(self.call("GET", "/agents", None, {"X": "x" * 40000}).status, 431)

    def test_the_rate_limit_is_not_used_up_by_strangers(self):
        self.serve("--rate-limit", "1")
        self.assertEqual(self.call("GET", "/healthz", authorized=False).status, 200)
        self.assertEqual(self.call("GET", "/agents", authorized=False).status, 401)
        self.assertEqual(self.tell("stock(a, 1)").status, 200)
        self.eventually(lambda: self.tell("stock(a, 1)").headers["Retry-After"])
        self.eventually(lambda: self.tell("stock(a, 1)").status == 200)

    def test_an_agent_that_cannot_keep_up_is_given_no_more(self):
        self.write("other.asl", "belief stock(Item: atom, Count: int).")
        self.serve("other.asl", program=SHOP + """
            !jam.
            @jam[atomic] +!jam <- for (.range(_, 1, 10000)) { !!plain }; +jammed; .wait(1h).""")
        self.eventually(lambda: "jammed" in self.beliefs())
        self.assertEqual(self.tell("stock(a, 1)").refusal, (429, "agent_busy"))
        self.assertEqual(self.tell("stock(a, 1)", "other").status, 200)

    def test_input_stops_short_of_the_memory_limit(self):
        self.serve("--memory-limit", "4MB")
        waiting = self.ask("slowly(1)").json["id"]
        notes = [f'note("{number:0100000}")' for number in range(50)]
        statuses = [self.tell(note).status for note in notes]
        self.assertEqual((set(statuses[:20]), set(statuses[40:])), ({200}, {429}))
        self.assertEqual(self.goal(waiting)["status"], "intended")
        for note in notes[:20]:
            self.call("DELETE", "/agents/shop/beliefs", {"term": note})
        self.eventually(lambda: self.tell(notes[0]).status == 200)

    def test_the_queue_is_bounded(self):
        self.serve()
        body = json.dumps({"term": "slowly(1)"}).encode().ljust(1_000_000)
        for _ in range(67):
            self.connect().request("POST", "/agents/shop/goals?wait=300", body, AUTHORIZED)
        self.eventually(lambda: "tenet_open_requests 68" in self.call("GET", "/metrics").text)
        self.assertEqual(self.call("POST", "/agents/shop/goals", body).refusal, (429, "queue_full"))
        self.tell("stock(go, 1)")
        self.eventually(lambda: self.call("POST", "/agents/shop/goals", body).status == 202)

    def test_the_ways_of_http(self):
        self.serve()
        self.raw(b"GET /agents HT")
        self.assertIn(b" 400 ", self.raw(b"\x16\x03\x01 hello\r\n\r\n").recv(100))
        head = f"Host: localhost\r\nAuthorization: Bearer {TOKEN}\r\n".encode()
        both = self.raw(b"HEAD /agents HTTP/1.1\r\n" + head + b"\r\nGET /agents HTTP/1.1\r\n" + head
                        + b"Connection: close\r\n\r\n").makefile("rb").read()
        self.assertEqual((both.count(b"200 OK"), both.count(b'"shop"')), (2, 1))
        body = b'{"term": "stock(a, 1)"}'
        asking = self.raw(b"POST /agents/%73hop/beliefs HTTP/1.1\r\n" + head
                          + b"Expect: 100-continue\r\nContent-Length: %d\r\n\r\n" % len(body))
        self.assertIn(b"100 Continue", asking.recv(100))
        asking.sendall(body)
        self.assertIn(b"200 OK", asking.recv(100))
        self.assertEqual(self.call("PUT", "/agents/shop/beliefs").headers["Allow"], "POST, DELETE")
        for path, status in (("/", 404), ("/agents/..%2f..", 404), ("/agents/shop/x", 404),
                             ("/agents/%zz", 400), ("/agents?x=1", 400), ("/agents/%ff", 404)):
            self.assertEqual(self.call("GET", path).status, status, path)


class Manual(ServerTest):
    def test_the_examples(self):
        page = (ROOT / "docs/serve.md").read_text()
        blocks = re.findall(r"^```(\w+).*\n((?:.*\n)*?)```$", page, re.MULTILINE)
        self.serve(program=blocks[0][1])
        function = re.search(r"^api\(\).*", page, re.MULTILINE)[0].replace("8420", str(self.port))
        run = next(self.events(last="0")).id.partition("-")[0]
        examples = re.findall(r"^\$ (.*)\n(.*)", "".join(text for kind, text in blocks
                                                         if kind == "console"), re.MULTILINE)
        self.assertGreater(len(examples), 5)
        for example in examples:
            command, expected = (text.replace("5f3a9c1e", run) for text in example)
            result = subprocess.run(["bash", "-c", f"{function}\n{command}"], text=True,
                                    env={**self.environment, "no_proxy": "*"},
                                    capture_output=True, timeout=PATIENCE_SECONDS)
            self.assertEqual(result.stdout.rstrip("\n"), expected)
