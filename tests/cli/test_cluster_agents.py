"""What agents can rely on when they are spread over the nodes of a cluster."""

import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

import postgres
from browser import eventually
from clusters import Cluster, Nats
from workspace import ROOT, TENET, WorkspaceTest

# `check` lets the API ask for any goal.
COMMON = """
desire check(Goal).
+!check(Goal) <- !Goal.
+?done(Goal) <- !Goal.
+!all_do(Names, Goal)
   <- for (.member(Name, Names)) parallel { .send(Name, askOne, done(Goal), done(Goal)) }.
members(Names) :- .findall(Name, .range(N, 1, 12) & .concat("member", N, Name), Names).
"""

KNOWLEDGE = """
belief counter(Name: atom, Value: int) key Name shared.
belief job(Id: int, State: atom) key Id shared.
belief level(Tank: atom, Litres: int) key Tank shared.
belief mood(Word: atom) key none shared stale_after 300ms.
belief price(Item: atom, Euros: int) key Item shared refresh !quote(Item).
belief opened(Door: atom) shared.
counter(hits, 0).
+!quote(Item) <- .send(member1, askOne, done(learn(Item)), _).
"""

MEMBER = COMMON + KNOWLEDGE + """
+!learn(Item) <- +price(Item, 7).
+!know_price(Item) <- ?price(Item, 7).
+!count(Times) <- for (.range(_, 1, Times)) { !hit }.
+!hit : counter(hits, N) <- .swap(counter(hits, N), counter(hits, N + 1)).
-!hit <- !hit.
+!claim : .my_name(Me) <- .swap(job(Id, free), job(100 + math.floor(math.random(1e9)), Me)).
+!see_level(Litres) : level(seen, Litres).
+!await_level <- !!report_level.
+!report_level <- .wait(level(main, L) & L > 5); .send(boss, achieve, note(level)).
+!offer <- .df_register("mending").
+news(N) <- .send(boss, achieve, note(news(N))).
+opened(Door) <- .send(boss, achieve, note(opened(Door))).
+?time(Time) <- .wait(1); .nano_time(Time).
+?size(Text, Size) <- .length(Text, Size).
+?members_of(Set, List) <- .findall(X, .member(X, Set), List).
last(0). piled(0).
@[atomic] +!pile(N, _) : piled(N - 1) <- -+piled(N).
@[atomic] +!take(N) : last(N - 1) <- if (N == 1) { .wait(go) }; -+last(N).
"""

BOSS = COMMON + KNOWLEDGE + """
!open.
+!open <- +opened(front).
+!note(What)[source(Who)] <- +noted(What, Who).
+!hear_from_all(What) <- .wait(.count(noted(What, _), 12), 20s).
+!fails(Goal, Error) <- !attempt(Goal, Found); Found = Error.
+!attempt(Goal, Error) <- !Goal; Error = none.
-!attempt(_, Error)[error(Error)].
+!greet(Name) <- .send(Name, tell, hello).

+!names
   <- !fails(greet(nobody), receiver_not_found); !fails(greet(~member1), receiver_not_found);
      for (.range(N, 1, 8)) {
         .concat("child", N, Child);
         .create_agent(Child, "child.asl");
         .send(Child, askOne, alive, alive);
         .all_names(All); .term2string(Atom, Child); .member(Atom, All);
         .kill_agent(Child);
         not .tenet.is_alive(Child);
         !fails(greet(Child), receiver_not_found)
      };
      .create_agent(twin, "child.asl"); .create_agent(twin, "child.asl");
      .create_agent(Helper, "child.asl");
      .send([twin, twin_1, Helper], askOne, alive, Answers); .length(Answers, 3);
      .kill_agent(twin); .kill_agent(twin_1, 50); .kill_agent(Helper);
      while (.tenet.is_alive(twin_1)) { .wait(20) };
      .all_names(Left); .length(Left, 13).
+!luck(Luck)
   <- .create_agent(gambler, "child.asl"); .send(gambler, askOne, luck(_), luck(Luck));
      .kill_agent(gambler).
+!namesakes <- !luck(First); !luck(Second); First \\== Second.
+!clocks : members(Names)
   <- for (.member(Name, Names)) {
         .nano_time(Before); .send(Name, askOne, time(_), time(There));
         .wait(1); .nano_time(After);  // The clock is read once in a round.
         Before < There & There < After
      }.
+!copy <- .clone(double).
+!broadcast <- .broadcast(tell, news(1)); !hear_from_all(news(1)).
+!directory : members(Names)
   <- .df_subscribe("mending");
      !all_do(Names, offer);
      .df_search("mending", Found); .length(Found, 12);
      .wait(.count(provider(_, "mending"), 12), 20s).
+!swaps : members(Names)
   <- !all_do(Names, count(5)); ?counter(hits, 60);
      for (.range(Id, 1, 12)) { +job(Id, free) };
      !all_do(Names, claim);
      not job(_, free); .count(job(_, _), 12).
+!causes : members(Names)
   <- for (.nth(I, Names, Name)) { +level(seen, I); !all_do([Name], see_level(I)) }.
+!watches : members(Names)
   <- !all_do(Names, await_level); +level(main, 1); .wait(300); not noted(level, _);
      +level(main, 9); !hear_from_all(level).
+!refreshes : members(Names) <- !all_do(Names, know_price(tea)); ?price(tea, 7).
+!ages <- +mood(calm); .wait(.stale(mood(calm)), 20s).
+!parcels : members(Names)
   <- .findall("0123456789", .range(_, 1, 20000), Long);
      .set.create(Set); .set.add_all(Set, [b, a]);
      for (.member(Name, Names)) {
         .send(Name, askOne, size(Long, _), size(_, 20000));
         .send(Name, askOne, members_of(Set, _), members_of(_, [a, b]))
      }.
+!bursts : members(Names)
   <- .findall("0123456789", .range(_, 1, 2000), Long);
      for (.range(N, 1, 8)) { .broadcast(achieve, pile(N, Long)) };
      for (.member(Name, Names)) { .send(Name, askOne, piled(_), piled(8)) }.
+!flood(Name) <- for (.range(N, 1, 1000000)) { .send(Name, achieve, take(N)); -+sent(N) }.
+!is_held_back(Name)
   <- !!flood(Name); .wait(sent(N) & N > 9000, 20s); .wait(1s);
      .drop_desire(flood(_)); ?sent(Sent); Sent < 40000;
      .send(Name, tell, go); .send(Name, askOne, last(_), last(Last)); Last >= Sent.
"""


class Checking(unittest.TestCase):
    def check(self, goal, agent="boss"):
        node = next(node for node in self.cluster.nodes if node.is_alive)
        reply = node.call("POST", f"/agents/{agent}/goals?wait=50", {"term": f"check({goal})"})
        self.assertEqual(reply.json.get("status"), "achieved",
                         f"{reply.json}\n{self.cluster.describe()}")

    def lines(self):
        return [line for path in self.cluster.folder.glob("node*.out")
                for line in path.read_text().splitlines()]


def write_team(folder):
    for name, text in (("team.mas2j", "MAS team { agents: boss; member #12; }"),
                       ("boss.asl", BOSS), ("member.asl", MEMBER),
                       ("child.asl", "alive. luck(Luck) :- .random(Luck)."),
                       # Agents leave their seats at once, so each has to be found again.
                       ("tenet.toml", "[store]\nunload_after_seconds = 0\n")):
        (folder / name).write_text(text)


def two_stores():
    return ["--partitions", "8", "--state", postgres.server().new_store(),
            "--state", postgres.server().new_store()]


class Anywhere(Checking):
    @classmethod
    def setUpClass(cls):
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        nats = cls.enterClassContext(Nats(folder, "max_payload: 64KB"))
        write_team(folder)
        cls.cluster = cls.enterClassContext(
            Cluster(folder, nats.url, ["team.mas2j", *two_stores()]))
        cls.cluster.start()

    def test_agents_are_created_found_and_killed(self):
        self.check("names")

    def test_a_namesake_draws_other_random_numbers(self):
        self.check("namesakes")

    def test_all_nodes_count_time_from_one_start(self):
        self.check("clocks")

    def test_a_shared_change_reaches_agents_that_have_yet_to_start(self):
        self.check("hear_from_all(opened(front))")

    def test_cloning_is_refused(self):
        self.check("fails(copy, internal_action)")

    def test_a_broadcast_reaches_all_the_others(self):
        self.check("broadcast")

    def test_the_directory_is_one(self):
        self.check("directory")

    def test_swaps_are_atomic(self):
        self.check("swaps")

    def test_a_message_never_overtakes_a_shared_write(self):
        self.check("causes")

    def test_a_shared_change_wakes_stored_watchers(self):
        self.check("watches")

    def test_a_refresh_is_seen_by_all_who_wait(self):
        self.check("refreshes")

    def test_a_shared_belief_goes_stale(self):
        self.check("ages")

    def test_long_messages_and_collections_arrive_whole(self):
        self.check("parcels")

    def test_more_mail_than_one_batch_holds_arrives_in_order(self):
        self.check("bursts")


class Changes(WorkspaceTest, Checking):
    def prepare(self, *arguments):
        self.nats = self.enterContext(Nats(self.folder))
        self.cluster = self.enterContext(Cluster(self.folder, self.nats.url, arguments))

    def start(self, *arguments, nodes=2):
        self.prepare(*arguments)
        return self.cluster.start([None] * nodes)

    def refusal(self, *arguments):
        result = self.tenet(*arguments)
        self.assertEqual(result.returncode, 2, result.stderr)
        return result.stderr

    def test_a_slow_receiver_holds_its_sender_back(self):
        write_team(self.folder)
        self.start("team.mas2j", *two_stores())
        home = self.cluster.home_of("boss")
        far = next(name for name in (f"member{n}" for n in range(1, 13))
                   if self.cluster.home_of(name) is not home)
        self.check(f"is_held_back({far})")

    def test_births_and_shared_changes_happen_once_through_crashes(self):
        jobs = "belief job(Id: int) shared. tally(0)."
        self.write("team.mas2j", "MAS team { agents: boss; member #12; }")
        self.write("tenet.toml", "[store]", "unload_after_seconds = 0")
        self.write("child.asl", "!report. +!report <- .send(boss, achieve, count).")
        self.write("member.asl", COMMON, jobs, """
            @[atomic] +job(_) : tally(N) <- -+tally(N + 1).
            +!heard(N) <- .wait(tally(N), 20s).""")
        self.write("boss.asl", COMMON, jobs, """
            !hire. visited([]).
            +!hire
               <- for (.range(Id, 1, 30)) {
                     .concat("child", Id, Child); .create_agent(Child, "child.asl");
                     +job(Id); .print("hired ", Id); .wait(20)
                  };
                  for (job(Id)) {
                     ?visited(Ids); -+visited([Id | Ids]); .print("at ", Id); .wait(20)
                  };
                  +finished.
            @[atomic] +!count : tally(N) <- -+tally(N + 1).
            +!audit : members(Names)
               <- .wait(finished & tally(30), 20s); !all_do(Names, heard(30));
                  .all_names(All); .length(All, 43);
                  .findall(Id, .range(Id, 1, 30), Ids); ?visited(Ids).""")
        self.prepare("team.mas2j", *two_stores())
        for _ in range(3):
            self.cluster.add().launch()
        for words in "[boss] hired 1", "[boss] at ":
            victim = eventually(lambda: next((
                node for node in self.cluster.nodes
                if words in node.log_path.with_suffix(".out").read_text()), None))
            victim.end()
        next(node for node in self.cluster.nodes if node.is_alive).wait_until_listening()
        # The request has no key, but it cannot have reached the dead node, and so waits.
        self.cluster.run_status()
        self.check("audit")

    def test_each_agent_has_one_event_for_a_shared_initial_fact(self):
        stock = "belief stock(Item: atom) shared. +stock(Item) <- .print(Item)."
        self.write("team.mas2j", "MAS team { agents: member #12; watcher #4; }")
        self.write("member.asl", COMMON, stock, "stock(bolts). +!rest.")
        self.write("watcher.asl", COMMON, stock, """
            +!rest.
            +!hire : members(Names)
               <- .create_agent(late, "member.asl");
                  !all_do([late, watcher2, watcher3, watcher4 | Names], rest).""")
        self.start("team.mas2j", *two_stores(), nodes=3)
        self.check("hire", "watcher1")
        names = ["late", *(f"member{n}" for n in range(1, 13)),
                 *(f"watcher{n}" for n in range(1, 5))]
        self.assertCountEqual(self.lines(), [f"[{name}] bolts" for name in names])

    def test_an_initial_fact_does_not_return_on_a_node_that_meets_it_later(self):
        self.write("team.mas2j", "MAS team { agents: boss; }")
        self.write("boss.asl", COMMON, """
            belief opened(Door: atom) shared.
            +!hire
               <- .create_agent(first, "clerk.asl"); !all_do([first], sell);
                  for (members(Names) & .member(Name, Names)) {
                     .create_agent(Name, "clerk.asl"); !all_do([Name], see(9))
                  }.""")
        self.write("clerk.asl", COMMON, """
            belief stock(N: int) key none shared.
            stock(10).
            +stock(N) <- .print(N).
            +!sell <- +stock(9).
            +!see(N) : stock(N).""")
        self.start("team.mas2j", *two_stores(), nodes=3)
        self.check("hire")
        self.assertCountEqual(self.lines(), ["[first] 10", "[first] 9"])

    def test_each_node_replays_what_it_printed(self):
        write_team(self.folder)
        with (self.folder / "member.asl").open("a") as source:
            source.write("+counter(hits, N) <- .print(N, \" \", math.random).\n")
        self.prepare("team.mas2j", *two_stores())
        nodes = [self.cluster.add(), self.cluster.add()]
        for node, goals in zip(nodes, (["broadcast"], ["names", "swaps", "directory", "watches"])):
            node.start("--record", f"{node.name}.rec")
            self.cluster.wait_until_even()
            for goal in goals:
                self.check(goal)
        for node in nodes:
            node.end(signal.SIGTERM)
        for node in nodes:
            printed = node.log_path.with_suffix(".out").read_text()
            replay = self.tenet("replay", f"{node.name}.rec")
            self.assertIn("] 60 ", printed)
            self.assertEqual((replay.returncode, replay.stdout), (0, printed), replay.stderr)
        self.assertIn("is of a node", self.refusal("replay", "node1.rec", "--with", "team.mas2j"))

    def test_an_upgrade_reaches_every_agent_once_and_in_the_middle_of_its_plan(self):
        old = COMMON + '!work. +!work <- .wait(go); .print("old plan"); !finish.'
        for version, source, more in (
                ("old", old + '+!finish <- .print("old goal").', ""),
                ("new", COMMON + '!work. !tidy. +!work <- .print("new plan").'
                 '+!finish <- .print("new goal"). +!tidy <- .print("tidied").'
                 '+!release <- .broadcast(tell, go); +go.', "porter member.asl;")):
            (self.folder / version).mkdir()
            (self.folder / version / "member.asl").write_text(source)
            (self.folder / version / "team.mas2j").write_text(
                f"MAS team {{ agents: member #12; {more} }}")
        stores = two_stores()
        nodes = self.start("old/team.mas2j", *stores, nodes=3)
        self.cluster.arguments = ["new/team.mas2j", *stores]
        for node in nodes:
            node.end(signal.SIGTERM)
            node.start()
            self.cluster.wait_until_even()
        self.check("release", "member1")
        expected = sorted(["[porter] tidied", "[porter] new plan", *(
            f"[member{n}] {text}" for n in range(1, 13)
            for text in ("tidied", "old plan", "new goal"))])
        eventually(lambda: sorted(self.lines()) == expected, self.lines)

    def test_an_old_node_takes_the_agents_back_once_the_new_one_has_stopped(self):
        self.write("team.mas2j", "MAS team { agents: member #12; }")
        self.write("member.asl", COMMON, "+!version(old).")
        self.start("team.mas2j", *two_stores(), nodes=1)
        self.write("member.asl", COMMON, "+!version(new).")
        new, = self.cluster.start([None])
        member = next(name for name in (f"member{n}" for n in range(1, 13))
                      if self.cluster.home_of(name) is new)
        self.check("version(new)", member)
        new.end(signal.SIGTERM)
        self.check("version(old)", member)
        eventually(lambda: [n["state"] for n in self.cluster.status()["nodes"]] == ["serving"],
                   self.cluster.describe)

    def test_artifacts_and_organisations_work_across_nodes(self):
        scripts = ROOT / "tests/scripts/society/roles"
        self.start(next(scripts.glob("*.jcm")), *two_stores())
        expected = sorted((scripts / "expected.txt").read_text().splitlines())
        eventually(lambda: sorted(self.lines()) == expected, self.lines)

    def test_a_store_is_not_mistaken_for_another(self):
        self.write("a.asl", "")
        stores = two_stores()
        node, = self.start("a.asl", *stores, nodes=1)
        serve = ["serve", "a.asl", "--listen", "127.0.0.1:0", "--cluster", self.nats.url]
        first, second, empty, single = stores[3], stores[5], *two_stores()[3::2]
        subprocess.run([TENET, "run", "a.asl", "--state", single], cwd=self.folder, check=True)
        for states, words in (([second, first], "is database 2 of 2, and not 1 of 2"),
                              ([first], "is database 1 of 2, and not 1 of 1"),
                              ([first, empty], "is not of this cluster"),
                              ([single], "holds the state of a single process"),
                              (["a.db"], "needs a postgresql:// URL")):
            flags = [word for state in states for word in ("--state", state)]
            self.assertIn(words, self.refusal(*serve, "--partitions", "8", *flags))
        self.assertIn("belongs to a cluster", self.refusal("run", "a.asl", "--state", first))
        self.write("unsynced.toml", "[store]", "sync = false")
        self.assertIn("cannot do without syncing",
                      self.refusal(*serve, *stores, "--config", "unsynced.toml"))

        address, schema = first.split("?schema=")
        subprocess.run(["psql", "-qX", address, "-c",
                        f"UPDATE {schema}.tenet_partitions SET serial = serial - 1"], check=True)
        eventually(lambda: not node.is_alive, lambda: node.log)
        self.assertIn("has lost commits", node.log)
