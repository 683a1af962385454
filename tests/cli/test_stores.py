"""`tenet show`, `why`, `export` and `import` on a store, and its settings."""

import json
import os
import subprocess

import postgres
from workspace import TENET, WorkspaceTest

SHOP = (
    "belief stock(Item: atom, Count: int) key Item.",
    "belief rate(Of: atom, Value: number) key Of stale_after 1s shared.",
    "desire reorder(Item) when stock(Item, N) & N < 5 & open.",
    "desire trade when rate(euro, R) & R > 1.",
    "action pay(N: int) approval via model.",
    'stock(bolts, 3). stock(nuts, 9). rate(euro, 1). open. note("a\\tb é").',
    "!settle.",
    "+!settle <- pay(3).",
    "+!reorder(Item) <- .wait(1h); +stock(Item, 50); .print(Item).",
    "-!settle[error(Kind)] <- .print(Kind).",
)


class Stores:
    """What holds on either back end."""

    def setUp(self):
        super().setUp()
        self.addCleanup(os.umask, os.umask(0))
        self.store = self.new_store()
        self.write("shop.asl", *SHOP)
        self.write("clerk.asl", "owner(ann).")

    def output(self, *arguments, typed=""):
        result = self.tenet(*arguments, typed=typed)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def run_shop(self, *flags, until="1min"):
        return self.output("run", "shop.asl", "clerk.asl", "--state", self.store,
                           "--clock", "virtual", "--until", until, *flags)

    def assert_refused(self, arguments, message):
        result = self.tenet(*arguments)
        self.assertEqual(result.returncode, 2)
        self.assertIn(message, result.stderr)
        self.assertNotIn("//owner:", result.stderr)

    def test_show(self):
        self.run_shop()
        state = json.loads(self.output("show", self.store, "--json"))
        self.assertEqual([(fact["fact"], fact["status"]) for fact in state["shared"]],
                         [("rate(euro,1)[source(self)]", "stale")])
        clerk, shop = state["agents"]
        self.assertEqual(clerk, {
            "name": "clerk", "desires": [], "intentions": [], "actions": [],
            "beliefs": [{"fact": "owner(ann)[source(self)]", "status": "fresh"}]})
        self.assertEqual([(each["goal"], each["status"]) for each in shop["desires"]],
                         [("reorder(bolts)", "intended")])
        self.assertCountEqual([each["place"] for each in shop["intentions"]],
                              ["shop.asl:8", "shop.asl:9"])
        self.assertEqual(shop["actions"], [{"action": "pay(3)", "status": "waits for approval"}])

        text = self.output("show", self.store, "--agent", "clerk")
        self.assertEqual([line for line in text.splitlines() if line[0] != " "],
                         ["(shared)", "clerk"])
        self.assert_refused(["show", self.store, "--agent", "nobody"], "no agent named nobody")

    def test_why_joins_the_trace_and_the_state(self):
        self.run_shop()
        for question, expected in [
            (["reorder(I)"], "At 0s it was adopted"),
            (["owner(W)"], "[clerk] owner(ann) is believed"),
            (["!settle"], "[shop] The goal settle is waiting"),
            (["reorder(nuts)", "--not"], "N < 5 is false, with N = 9"),
            (["trade", "--not"], "because rate(euro,1) is stale"),
            (["owner(bo)", "--not", "--agent", "clerk"], "owner(bo) is not believed"),
        ]:
            self.assertIn(expected, self.output("why", self.store, *question))
        self.assertEqual(self.tenet("why", self.store, "owner(bo)").returncode, 1)

    def test_why_claims_nothing_about_entries_that_are_gone(self):
        self.write("tenet.toml", "[store]", "trace_entries = 0")
        self.run_shop()
        self.assertIn("reorder(bolts) is intended: it has an applicable plan",
                      self.output("why", self.store, "reorder(I)"))
        self.assertIn("is unknown, because rate(euro,1)",
                      self.output("why", self.store, "trade", "--not"))
        self.run_shop(until="2h")
        answer = self.output("why", self.store, "reorder(bolts)", "--not")
        self.assertIn("with N = 50", answer)
        self.assertNotIn("never", answer)

    def test_the_trace_can_hold_everything(self):
        self.write("tenet.toml", "[store]", 'trace = "all"', "sync = false",
                   "unload_after_seconds = 1")
        self.run_shop()
        self.assertIn("an initial belief", self.output("why", self.store, "owner(W)"))
        self.write("tenet.toml", "[store]", 'trace = "some"')
        self.assert_refused(["run", "shop.asl", "--state", self.store], "tenet.toml:2:")

    def test_an_import_goes_on_where_the_export_was(self):
        self.run_shop()
        before = self.output("show", self.store)
        export = self.output("export", self.store)
        self.store = self.other_store()
        self.write("cut.jsonl", *export.splitlines()[:20])
        self.assert_refused(["import", self.store, "cut.jsonl"], "cut.jsonl:21: the file is cut")
        self.output("import", self.store, typed=export)
        self.assertEqual(self.output("show", self.store), before)
        self.assert_refused(["import", self.store, "cut.jsonl"], "not empty")
        self.assertEqual(self.run_shop(until="2h"), "[shop] outcome_unknown\n[shop] bolts\n")

    def test_files_are_private_and_only_an_export_is_replaced(self):
        self.write("trace.jsonl", "old")
        self.run_shop("--trace", "trace.jsonl")
        for _ in range(2):
            self.output("export", self.store, "named.jsonl")
        with (self.folder / "piped.jsonl").open("w") as file:
            subprocess.run([TENET, "export", self.store], stdout=file, check=True)
        self.assertEqual({file.name: file.stat().st_mode & 0o777
                          for file in self.folder.glob("*.jsonl*")},
                         dict.fromkeys(["trace.jsonl", "named.jsonl", "piped.jsonl"], 0o600))
        self.assert_refused(["export", self.store, "shop.asl"], "would overwrite")
        self.assert_refused(["run", "shop.asl", "--trace", self.store], "would overwrite")
        for command in ("export", "import"):
            self.assert_refused([command, "named.jsonl", self.store], "the store comes first")
        self.assert_refused(["export", self.store, "/dev/full"], "No space left")
        self.assertIn("reorder(bolts)", self.output("show", self.store))


class SqliteStores(Stores, WorkspaceTest):
    def new_store(self):
        return str(self.folder / "shop.db")

    def other_store(self):
        return postgres.server().new_store()


class PostgresStores(Stores, WorkspaceTest):
    new_store = SqliteStores.other_store
    other_store = SqliteStores.new_store
