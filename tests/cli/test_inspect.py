"""What the inspector's page is given. test_inspect_page.py tries the page itself."""

import re
import textwrap

from inspecting import InspectorTest
from serving import TOKEN
from workspace import ROOT

COUNTER = """\
count(0).
!up.
+!up : count(N) & N < 3
   <- -+count(N + 1);
      .print("at ", N + 1);
      !up.
@last[breakpoint]
+!up <- .print("done");
        .stopMAS."""
PLAIN_COUNTER = COUNTER.replace("@last[breakpoint]", "")


class Access(InspectorTest):
    def test_the_page_is_public_and_what_it_reads_is_not(self):
        self.serve()
        page = self.call("GET", "/inspector/", authorized=False)
        self.assertEqual(page.headers["Content-Type"], "text/html; charset=utf-8")
        self.assertIn("default-src 'none'", page.headers["Content-Security-Policy"])
        self.assertNotIn("unsafe", page.headers["Content-Security-Policy"])
        self.assertEqual(self.call("GET", "/inspector").headers["Location"], "inspector/")
        self.assertEqual(self.call("GET", "/inspector/nothing.js").status, 404)
        self.assertEqual(self.call("GET", "/inspector/", headers={"Host": "a.test"}).status, 403)
        table = (ROOT / "src/inspect/inspector.cpp").read_text()
        paths = set(re.findall(r'"(/inspect/\w+)"', table))
        self.assertGreater(len(paths), 10)
        for path in paths:
            for method in "GET", "POST", "DELETE":
                self.assertEqual(self.call(method, path, authorized=False).status, 401, path)
            foreign = self.call("GET", path, headers={"Origin": "http://other.test"})
            self.assertEqual(foreign.refusal, (403, "forbidden_origin"))

    def test_a_token_that_was_given_is_not_printed(self):
        self.serve()
        self.assertEqual(self.link, f"http://127.0.0.1:{self.port}/inspector/")
        self.assertNotIn(TOKEN, self.log)

    def test_a_server_can_do_without(self):
        self.serve("--no-inspect")
        self.assertEqual(self.call("GET", "/inspector/").status, 404)
        self.assertEqual(self.request("status").status, 404)

    def test_only_the_programs_files_are_shown(self):
        self.write("notes.txt", "private")
        self.write("tenet.toml", "")
        self.write("part.asl", "\ufeffone.\r", 'word("é").\r')
        self.inspect_program('{ include("part.asl") }')
        text = self.view("source", file="part.asl", lines=10)
        self.assertEqual((text["lines"], text["total"]), (["one.", 'word("é").'], 2))
        for name in "notes.txt", "tenet.toml", str(self.folder / "notes.txt"):
            self.assertEqual(self.request("source", file=name).refusal, (404, "unknown_file"))

    def test_a_built_in_library_is_shown_after_the_programs_own_files(self):
        self.inspect_program('{ include("$jasonJar/test/jason/inc/test_assert.asl") } +!own.')
        own, library = self.view("profile", agent="main")["files"]
        self.assertEqual(own, "main.asl")
        self.assertEqual(self.view("source", file=library, lines=2000)["lines"],
                         (ROOT / "lib/test/jason/inc/test_assert.asl").read_text().splitlines())

    def test_bad_requests_are_refused(self):
        self.inspect_program(PLAIN_COUNTER)
        self.assertEqual(self.request("beliefs", agent="nobody").refusal, (404, "unknown_agent"))
        self.assertEqual(self.request("agents", offset=-1).refusal, (400, "bad_request"))
        self.assertEqual(self.request("why", agent="main", term="(").status, 422)
        for body in {"do": "fly"}, {"do": "seek", "step": -1}, []:
            self.assertEqual(self.call("POST", "/inspect/control", body).status, 400)
        for kind, target in ("line", "main.asl:1"), ("line", "main.asl"), ("goal", "up("):
            self.assertEqual(self.add_breakpoint(kind, target).status, 422, target)
        self.assertEqual(self.add_breakpoint("line", "other.asl:4").status, 404)
        self.assertEqual(self.view("status")["breakpoints"], [])


class Moving(InspectorTest):
    def line(self):
        [intention] = self.view("intentions", agent="main")["items"]
        return intention["frames"][-1]["at"]

    def test_a_run_waits_for_the_user_and_stays_after_its_end(self):
        self.inspect_program(PLAIN_COUNTER.replace(".stopMAS", ".stopMAS(0, 7)"))
        status = self.view("status")
        self.assertEqual((status["state"], status["step"]), ("paused", 0))
        status = self.move("continue")
        self.assertEqual((status["state"], self.believed()), ("ended", ["count(3)"]))
        self.move("seek", step=0)
        self.assertEqual(self.believed(), ["count(0)"])
        self.process.terminate()
        self.assertEqual(self.process.wait(), 7)

    def test_each_kind_of_breakpoint_stops_it_in_both_directions(self):
        self.inspect_program(COUNTER)
        self.add_breakpoint("belief", "count(2)")
        self.move("continue")
        self.assertEqual(self.believed(), ["count(2)"])
        self.call("DELETE", "/inspect/breakpoints", {"kind": "belief", "target": "count(2)"})
        [annotation] = self.move("continue")["breakpoints"]
        self.assertEqual((annotation["is_hit"], self.line()), (True, "main.asl:8"))
        self.add_breakpoint("line", "main.asl:5")
        self.move("reverse")
        self.assertEqual((self.line(), self.believed()), ("main.asl:5", ["count(3)"]))
        self.move("back", agent="main")
        self.assertEqual((self.line(), self.believed()), ("main.asl:4", ["count(2)"]))
        self.move("step", agent="main")
        self.assertEqual(self.line(), "main.asl:5")
        self.move("seek", step=0)
        self.add_breakpoint("goal", "up")
        hits = [each["target"] for each in self.move("continue")["breakpoints"] if "is_hit" in each]
        self.assertEqual((hits, self.believed()), (["up"], ["count(0)"]))

    def test_an_annotation_does_not_stop_a_server(self):
        self.serve(program="!go. @first[breakpoint] +!go <- +went.")
        self.eventually(lambda: "went" in self.beliefs())
        self.assertTrue(self.view("status")["has_annotated_plans"])

    def test_a_run_that_is_over_takes_no_input(self):
        self.inspect_program("belief stock(N: int). !end. +!end <- .stopMAS.")
        self.assertFalse(self.move("continue")["takes_input"])
        self.assertEqual(self.tell("stock(1)", "main").refusal, (409, "run_ended"))
        self.assertEqual(self.believed(), [])

    def test_why_tells_of_the_step_that_is_shown_and_leads_to_others(self):
        self.inspect_program(PLAIN_COUNTER)
        self.move("continue")
        [answer] = self.view("why", agent="main", term="count(2)")["answers"]
        self.assertEqual(answer["state"], "removed")
        added = answer["notes"][0]["entry"]["step"]
        self.move("seek", step=added)
        [answer] = self.view("why", agent="main", term="count(2)")["answers"]
        self.assertEqual((answer["state"], self.believed()), ("believed", ["count(2)"]))
        self.move("seek", step=added - 1)
        self.assertNotIn("count(2)", self.believed())

    def test_a_long_run_is_told_from_the_part_around_the_step(self):
        self.inspect_program("""
            !go.
            +!go <- +early; .print("first"); for (.range(_, 1, 200000)) { true }
                    +late; .print("last"); .stopMAS.""")

        def printed():
            found = self.view("entries", kinds="output", limit=10)
            return [entry["subject"] for entry in found["entries"]], found["is_whole"]

        self.move("continue")
        self.assertEqual(printed(), (["last"], False))
        self.assertIn("a step of the plan", self.view("why", agent="main", term="late")["text"])
        early = self.view("why", agent="main", term="early")
        self.assertEqual((early["answers"][0]["state"], early["whole_trace"]), ("believed", False))
        self.move("seek", step=0)
        self.assertEqual(printed(), (["first"], False))


class Lists(InspectorTest):
    def pages(self, name, field, **query):
        found = []
        while True:
            page = self.view(name, offset=len(found), **query)
            self.assertLessEqual(len(page["items"]), page["limit"])
            found += [each[field] for each in page["items"]]
            if not page["has_more"]:
                return found

    def test_pages_hold_every_match_once(self):
        self.write("main.asl", """
            desire keep(N) when odd(N).
            !fill.
            +!fill <- for (.range(N, 1, 250)) { +all(N, "Item"); if (N mod 2 == 1) { +odd(N) } }.
            +!keep(_) <- .wait(never).""")
        self.write("idle.asl", "")
        self.write("many.mas2j", "MAS many { agents: main; idle #230; }")
        self.inspect("run", "many.mas2j", "--clock", "virtual")
        self.move("continue")
        idle = [f"idle{n}" for n in range(1, 231)]
        facts = [f'all({n},"Item")' for n in range(1, 251)]
        odd = range(1, 251, 2)
        self.assertEqual(self.pages("agents", "name"), ["main", *idle])
        self.assertEqual(self.pages("agents", "name", search="LE1"),
                         [name for name in idle if "le1" in name])
        for search, expected in (
                ("", facts + [f"odd({n})" for n in odd]), ("item", facts), ("all(_, _)", facts),
                ("all(7, X)", ['all(7,"Item")']), ("all(X, X)", []), ("odd(24", [
                    f"odd({n})" for n in odd if str(n).startswith("24")])):
            self.assertCountEqual(self.pages("beliefs", "term", agent="main", search=search),
                                  expected, search)
        self.assertCountEqual(self.pages("desires", "goal", agent="main"),
                              [f"keep({n})" for n in odd])
        self.assertEqual(len(set(self.pages("intentions", "id", agent="main"))), len(odd))
        self.assertEqual(len(self.pages("intentions", "id", agent="main", search="keep(7)")), 1)

    def test_beliefs_have_their_kind_source_and_time(self):
        self.inspect_program("""
            belief temp(D: int) key none stale_after 1s.
            belief lock(N: int) shared.
            derive known when lock(_).
            warm :- temp(D) & D > 20.
            !go.
            +!go <- .wait(2s); +temp(25); .wait(3s); +lock(1); +seen(x)[source(eye), sure].""")
        self.move("continue")
        self.assertEqual(
            [(each["term"], each["kind"], each["source"], int(each.get("since", -1000) // 1000))
             for each in self.view("beliefs", agent="main")["items"]],
            [("temp(25)", "stale", "self", 2), ("lock(1)", "shared", "self", 5),
             ("known", "derived", "derived", 5), ("seen(x)[sure]", "plain", "eye", 5),
             ("warm :- temp(D) & D > 20", "rule", "self", -1)])

    def test_the_graph_joins_callers_subgoals_branches_and_rivals(self):
        self.inspect_program("""
            desire trip when true priority 2 conflicts rest.
            desire rest when true.
            desire book(City).
            +!trip <- !book(rome).
            +!rest <- .wait(never).
            +!book(City) <- for (.member(Day, [1, 2])) parallel { !deep(9) }.
            +!deep(0) <- .wait(never).
            +!deep(N) <- !deep(N - 1); true.""")
        self.move("continue")
        graph = self.view("intentions", agent="main")
        nodes = {node["key"]: node for node in graph["items"]}
        names = {key: node["desire"]["goal"] if "desire" in node else node["purpose"]
                 for key, node in nodes.items()}
        self.assertCountEqual(
            [(names[edge["from"]], edge["kind"], names[edge["to"]]) for edge in graph["edges"]],
            [("trip", "waits", "book(rome)"), ("trip", "inhibits", "rest"),
             *2 * [("book(rome)", "waits", "Branch")]])
        branch = next(nodes[key] for key, name in names.items() if name == "Branch")
        self.assertEqual((branch["hidden_frames"], branch["waits"]),
                         (5, "until its condition holds"))
        self.assertEqual(branch["frames"][-2], {
            "goal": "+!deep(1)", "is_event": True, "variables": [["N", "1"]], "at": "main.asl:9",
            "code": "!deep(N - 1)"})


class Grids(InspectorTest):
    PROGRAM = """
        grid_size(3, 2).
        grid_item(0, 1, wall, "").
        grid_item(3, 0, wall, "outside").
        grid_item(2, 0, dice, Roll, at(2)) :- .random(R) & Roll = math.floor(R * 6) & .print(drawn).
        !go.
        +!go <- .random(R); .print(R); .stopMAS."""

    def test_drawing_a_grid_changes_nothing(self):
        self.inspect_program(self.PROGRAM)
        grid = self.view("grid", agent="main")["grid"]
        self.assertEqual((grid["width"], grid["height"], grid["is_whole"]), (3, 2, False))
        self.assertEqual([(item["x"], item["y"], item["kind"], item.get("about"))
                          for item in grid["items"]],
                         [(0, 1, "wall", None), (2, 0, "dice", "at(2)")])
        self.move("continue")
        unseen = self.tenet("run", "main.asl", "--clock", "virtual").stdout
        self.assertEqual(re.findall(r"\[main\].*\n", self.log), [unseen])

    def test_an_environment_offers_one_at_every_step(self):
        self.write("tenet.toml", "[environments.default]", 'command = ["python3", "field.py"]')
        self.write("field.py", textwrap.dedent("""
            import json, sys
            for x, line in enumerate(sys.stdin):
                if "id" in (request := json.loads(line)):
                    grid = ["grid_size(5, 1)", f"grid_item({x}, 0, agent, r)"]
                    print(json.dumps({"id": request["id"], "agent": "inspector", "set": grid}),
                          flush=True)"""))
        self.inspect_program('!go. +!go <- right; .print("half"); right; .stopMAS.')

        def place():
            grid = self.view("grid", agent="main")["grid"]
            return grid["owner"], [item["x"] for item in grid["items"]]

        self.move("continue")
        self.assertEqual(place(), ("", [2]))
        [printed] = self.view("entries", kinds="output", limit=1)["entries"]
        self.move("seek", step=printed["step"])
        self.assertEqual(place(), ("", [1]))

    def test_a_size_that_is_none_is_explained(self):
        self.inspect_program("grid_size(0, wide).")
        refusal = self.request("grid", agent="main").json["error"]["message"]
        self.assertEqual(refusal, "grid_size(0,wide) needs two whole numbers from 1 to 1000")
