"""`via sql`, on SQLite and on PostgreSQL."""

import json

import postgres
from workspace import WorkspaceTest

TABLE = "CREATE TABLE items (item TEXT UNIQUE, unit_price FLOAT, is_sold BOOLEAN, tags TEXT)"
NUMBERS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {}) "
ENDLESS = NUMBERS.format(10 ** 9)


def action(head, query, clauses=""):
    return f"action {head} {clauses} via sql(db, {json.dumps(query)})."


class Queries:
    """What holds on either database."""

    def run_agent(self, *lines, settings=(), steps):
        self.write("tenet.toml", "[databases.db]", self.place, *settings)
        self.write(
            "a.asl", *lines,
            action("put(Item: string, Price: optional(number), Sold: bool, Tags: list(atom))",
                   "INSERT INTO items VALUES ({Item}, {Price}, {Sold}, {Tags})"),
            action("count(out N: int)", "SELECT count(*) FROM items"),
            f"!go. +!go <- {steps}.",
            "+!try(Step) <- Step; .print(ok).",
            '-!try(_)[error(Kind), error_msg(Text)] <- .print(Kind); +said(Text).')
        return self.tenet("run", "a.asl")

    def assert_prints(self, result, *lines):
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertEqual(result.stdout, "".join(f"[a] {line}\n" for line in lines))

    def make_items(self):
        self.assert_prints(self.run_agent(
            action("make", TABLE),
            steps='make; put("bolt", 0.25, true, [small, steel]); put("nut", none, false, [])'))

    def test_rows_become_typed_arguments_and_beliefs(self):
        self.make_items()
        self.assert_prints(self.run_agent(
            "belief item(Item: atom, UnitPrice: optional(number), IsSold: bool) key Item.",
            "type row(Item: string, Tags: list(atom)).",
            action("all(out Item: string)", "SELECT * FROM items ORDER BY item",
                   "yields item(_, _, _)"),
            action("one(Item: atom, out UnitPrice: number, out Tags: list(atom))",
                   "SELECT * FROM items WHERE item = :Item"),
            action("first(out Row: row)", "SELECT * FROM items ORDER BY item"),
            action("rows(out Rows: list(row))", "SELECT * FROM items ORDER BY item"),
            action("names(Least: int, out Names: list(atom))",
                   "SELECT item FROM items WHERE length(item) >= ? ORDER BY 1"),
            action("maybe(Item: atom, out Found: optional(atom))",
                   "SELECT item FROM items WHERE item = $1"),
            action("any(out Is: bool)", "SELECT EXISTS (SELECT 1 FROM items)"),
            action("sum(A: number, B: number, out Sum: number)", "SELECT {A} + {B} + {A}"),
            steps="all(I); .setof(item(A, B, C), item(A, B, C), Items); .print(I, Items);"
            "one(bolt, P, T); .print(P, T); first(R); rows(Rs); .print(R, Rs);"
            "names(3, Ns); names(9, No); maybe(x, M); any(Is); .print([Ns, No, M, Is]);"
            "sum(0.25, 4000000000, S); .print(S)"),
            "bolt[item(bolt,0.25,true),item(nut,none,false)]", "0.25[small,steel]",
            'row("bolt",[small,steel])[row("bolt",[small,steel]),row("nut",[])]',
            "[[bolt,nut],[],none,true]", "4.0000000005E9")

    def test_text_stays_data(self):
        self.make_items()
        text = json.dumps("'); DROP TABLE items; -- {Item} $1 ? \\ \"é\"\n+!go <- .x.",
                          ensure_ascii=False)
        self.assert_prints(self.run_agent(
            action("back(Text: string, out Item: string, out Mark: string)",
                   "SELECT item, ':Text $1 ? {Other}' AS mark /* {Text} */ FROM items"
                   " WHERE item={Text} -- :Text '"),
            steps=f"T = {text}; put(T, 1, true, []); back(T, B, M); T == B;"
            "count(N); .print(M, N)"),
            ":Text $1 ? {Other}3")

    def test_failures_have_kinds_and_change_nothing(self):
        self.make_items()
        self.assert_prints(self.run_agent(
            action("none(out Item: atom)", "SELECT item FROM items WHERE 1 = 0"),
            action("big(out N: int)", "SELECT 9007199254740993"),
            action("two", "DELETE FROM items; DELETE FROM items"),
            action("typo", "SELECT * FROM itemz"),
            action("many",
                   NUMBERS.format(50) + "INSERT INTO items (item) SELECT i FROM n RETURNING *"),
            action("flood", ENDLESS + "SELECT i FROM n"),
            action("slow", ENDLESS + "INSERT INTO items (item) SELECT max(i) FROM n",
                   "timeout 200ms"),
            settings=["max_rows = 10", "concurrency = 1"],
            steps='!try(put("nut", 1, true, [])); !try(none(_)); !try(big(_)); !try(two);'
            "!try(many); !try(flood); !try(slow); !try(typo); count(N); .print(N);"
            '?(said(Text) & .substring("itemz", Text))'),
            "sql", "no_rows", "wrong_type", "sql", "too_large", "too_large", "timeout", "sql", "2")

    def test_a_slow_query_holds_up_no_other_and_can_be_cancelled(self):
        self.make_items()
        self.assert_prints(self.run_agent(
            action("slow", ENDLESS + "SELECT max(i) FROM n", "idempotent timeout 1h"),
            "+!race <- slow ||| (.wait(50); count(N); .print(N)).",
            settings=["concurrency = 2"], steps="!race; !race; !race"), "2", "2", "2")

    def test_many_writers_at_once(self):
        self.make_items()
        self.assert_prints(self.run_agent(
            steps='for (.range(K, 1, 100)) parallel { .concat("k", K, I); put(I, K, true, []) };'
            "count(N); .print(N)"), "102")

    def test_read_only(self):
        self.make_items()
        self.assert_prints(self.run_agent(
            settings=["read_only = true"],
            steps='!try(put("x", 1, true, [])); count(N); .print(N)'), "sql", "2")


class SqliteQueries(Queries, WorkspaceTest):
    place = 'path = "shop.db"'

    def test_mistakes_are_found_before_the_run(self):
        for declaration, message in [
            (action("a(X: atom)", "SELECT {Y}"), "nothing to fill {Y} with"),
            (action("a(X: atom)", "SELECT '%{X}%'"), "inside quotes"),
            (action("a(X: atom)", "SELECT ?, ?"), "no argument for parameter 2"),
            ("action a(Q: string) via sql(db, Q).", "needs its query as a string"),
            ('action a via sql(other, "SELECT 1").', "[databases.other]"),
        ]:
            result = self.run_agent(declaration, steps=".print(ran)")
            self.assertEqual((result.returncode, result.stdout), (2, ""))
            self.assertRegex(result.stderr, "^a.asl:1:")
            self.assertIn(message, result.stderr)


class PostgresQueries(Queries, WorkspaceTest):
    def setUp(self):
        super().setUp()
        self.environment["SHOP"] = postgres.server().new_store()
        self.place = 'url = "${SHOP}"'
        schema = self.environment["SHOP"].partition("schema=")[2]
        self.assert_prints(self.run_agent(action("make", f"CREATE SCHEMA {schema}"), steps="make"))

    def test_a_lost_connection_is_made_again(self):
        self.assert_prints(self.run_agent(
            action("hang_up", "SELECT pg_terminate_backend(pg_backend_pid())"),
            action("one(out N: int)", "SELECT 1"),
            steps="!try(hang_up); one(N); .print(N)"), "unreachable", "1")

    def test_a_commit_without_an_answer_has_an_unknown_outcome(self):
        self.make_items()
        self.assert_prints(self.run_agent(
            action("define", "CREATE FUNCTION die() RETURNS trigger LANGUAGE plpgsql AS"
                   " $$ BEGIN PERFORM pg_terminate_backend(pg_backend_pid()); RETURN NULL; END $$"),
            action("arm", "CREATE CONSTRAINT TRIGGER late AFTER INSERT ON items"
                   " INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION die()"),
            steps='define; arm; !try(put("x", 1, true, []))'), "outcome_unknown")

    def test_a_wrong_password_is_not_repeated(self):
        self.place = f'url = "postgres://owner:hunter2@{postgres.server().url.partition("@")[2]}"'
        result = self.run_agent(steps="count(_)")
        self.assertIn("password authentication failed", result.stderr)
        self.assertNotIn("hunter2", result.stderr + result.stdout)
