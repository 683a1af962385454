"""The inspector's page, in Chromium."""

import shutil

from browser import ENTER, Browser, eventually
from inspecting import InspectorTest
from serving import TOKEN
from workspace import ROOT

MARKUP = "<img src=x onerror=boom()><b>"
TAB, DOWN, ESCAPE, HOME = "\ue004", "\ue015", "\ue00c", "\ue011"


class PageTest(InspectorTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = cls.enterClassContext(Browser())
        cls.browser.emulate(1440, 900)

    def setUp(self):
        super().setUp()
        del self.environment["TENET_TOKEN"]
        self.browser.errors()

    def tearDown(self):
        # A refusal by the server is the user's to see. An exception, or a breach of the page's
        # policy, is a fault.
        errors = [each for each in self.browser.errors() if "Failed to load resource" not in each]
        self.browser.order("url", url="about:blank")
        self.assertEqual(errors, [])

    def open(self):
        self.browser.order("url", url=self.link)
        self.see("step", "#step")
        self.settle()

    def settle(self):
        eventually(lambda: self.browser.run("return document.getElementById('root').ariaBusy")
                   == "false")

    def see(self, text, within):
        return self.browser.wait_for(text, within)

    def click(self, panel, text):
        self.see(text, f"#{panel}")
        self.settle()
        self.browser.click(f"//*[@id='{panel}']//button[contains(., '{text}')]")
        self.settle()

    def press(self, keys):
        for key in keys:
            self.browser.press_keys(key)
            self.settle()

    def type(self, box, text):
        self.browser.type(text, f"//input[@id='{box}']")
        self.settle()

    def replay_ops_with(self, right, wrong):
        """Gives the number of the line with the fault."""
        shutil.copytree(ROOT / "examples/ops", self.folder / "ops")
        source = self.folder / "ops/ops.asl"
        before, _, after = source.read_text().partition(right)
        source.write_text(before + wrong + after)
        self.tenet("run", "ops", "--clock", "virtual", "--record", "ops.rec")
        shutil.rmtree(self.folder / "ops")
        self.inspect("replay", "ops.rec")
        self.open()
        return before.count("\n") + 1

    def assert_shows_line(self, number, text):
        line = self.see(text, ".source-line.shown")
        self.assertEqual(int(line.split()[0]), number)

    def test_from_a_wrong_number_back_to_the_rule_that_made_it(self):
        fault = self.replay_ops_with("N * Ms / 150", "N * Ms / 15")
        self.click("output", "api is slow: going from 2 to 20 replicas")
        self.see("02:00", "#clock")
        self.see("!capacity(S, Count)", "#intentions")

        self.press("j")
        self.see('.print(S, " is slow', ".source-line.next")
        self.assertEqual(self.browser.text("#variables").split(), "S api Count 20 N 2".split())
        self.assertIn("going from 2 to 20", self.browser.text("#output .future"))

        # The plan is sound, and so were the readings. The number came from its context.
        self.click("intentions", "+!fast(api)")
        self.see("its context holds: needs(api,20) & replicas(api,2)", "#why")
        self.see("latency(api,300)", "#beliefs")
        self.click("beliefs", "needs(S, Count)")
        self.click("why", "ops.asl:")
        self.assert_shows_line(fault, "Ms / 15)")

    def test_from_a_saving_that_never_came_back_to_the_test_that_barred_it(self):
        fault = self.replay_ops_with("Count < N", "Count > N")
        self.see("the end: 5 replicas", "#output")
        self.see("no plan applies", "#desires")

        # Back to when the traffic fell for the last time, and so the saving was due.
        self.type("new-breakpoint", "latency(api, 60)")
        self.press(ESCAPE + "J")
        self.see("breakpoint", "#motion")
        self.see("09:50", "#clock")

        self.browser.order(self.browser.find("//input[@id='question']") + "/value",
                           text="!cheap(api)")
        self.browser.press("Why not?")
        self.see("Count > N is false, with Count = 2, N = 5", "#why")
        self.click("why", "+!cheap(S) :")
        self.assert_shows_line(fault, "Count > N")

    def test_a_line_breakpoint_and_the_slider_by_keyboard_alone(self):
        self.inspect_program("!go.\n+!go <- +a;\n+b;\n+c; .stopMAS.")
        self.open()
        self.assertEqual(self.browser.run("return location.hash"), "")
        for _ in range(60):
            if self.browser.run("return document.activeElement.className") == "gutter":
                break
            self.browser.press_keys(TAB)
        self.press(HOME + DOWN * 2 + ENTER)
        self.see("main.asl:3", "#breakpoints")
        self.press("k")
        self.see("+b", ".source-line.next")
        self.press("l")
        self.see("+c", ".source-line.next")
        self.assertEqual(self.browser.text("#beliefs .total"), "2")
        self.browser.order(self.browser.find("//input[@id='slider']") + "/value", text=HOME)
        self.see("No beliefs", "#beliefs")
        self.press("?")
        self.see("Step back", "dialog[open]")

    def test_posting_and_approving_after_giving_the_token(self):
        self.environment["TENET_TOKEN"] = TOKEN
        self.serve()
        self.browser.order("url", url=self.link)
        self.browser.type("wrong")
        self.see("does not know this token", "main")
        self.browser.order(self.browser.find("//input") + "/clear")
        self.browser.type(TOKEN)
        self.see("price(bolts,3)", "#beliefs")

        self.type("post", "stock(bolts, 5)")
        self.assertIn("percept", self.see("stock(bolts,5)", "#beliefs"))
        self.type("post", "!deliver(bolts)")
        self.see("waits for approval of ship(bolts)", "#intentions")
        self.click("approvals", "Approve")
        self.see("delivered(bolts)", "#beliefs")
        self.type("post", "stock(bolts, 2 + 2)")
        self.see("expression", ".notice.refused")
        self.assertIn("stock(bolts,5)", self.beliefs())

        self.stop(self.process)
        self.see("does not answer", ".banner.lost")

    def test_markup_shows_as_text(self):
        self.write("main.asl", f"""
            belief note(Text: string).
            action send(Text: string) approval via model.
            desire show(Text) when note(Text) priority 2 conflicts hide(_).
            desire hide(Text) when note(Text).
            note("{MARKUP}").
            grid_size(2, 2).
            grid_item(0, 0, "{MARKUP}", "{MARKUP}").
            +!show(Text) <- .create_agent(Text); .send(Text, tell, Text); .print(Text); send(Text).
            +!hide(_) <- .wait(never).""")
        self.inspect("run", "main.asl", "--clock", "virtual")
        self.open()
        self.press("k")
        self.see(MARKUP, "#approvals")
        self.press("k")
        self.click("desires", "hide(")
        self.type("new-breakpoint", f'note("{MARKUP}")')
        self.press(ESCAPE)
        self.see(f'conflicts with show("{MARKUP}")', "#desires")
        for key, parts in {
                "1": "agents intentions beliefs output why source variables breakpoints",
                "2": "timeline", "3": "messages", "4": "trace", "5": "grid"}.items():
            self.press(key)
            for part in parts.split():
                self.see(MARKUP, f"#{part}")
            self.assertIsNone(self.browser.run("return document.querySelector('img[onerror]')"))
        self.click("agents", MARKUP)
        self.see(MARKUP, "#agent-name")

    def test_the_tileworld_is_drawn_at_any_step(self):
        self.inspect("run", str(ROOT / "examples/tileworld"), "--clock", "virtual")
        self.open()
        self.press("k")
        self.click("output", "filled hole 1 for 73")
        self.press("5")
        self.see("20 × 20", "#grid")
        self.assertEqual(*(self.browser.run(
            f"return document.querySelector('{piece}').title.split(' at ')[1]")
            for piece in (".board .target", '.board [title^="hole 73"]')))
        self.browser.click("//button[contains(@class, 'target')]")
        self.see("The goal fill(1,", "#why")
