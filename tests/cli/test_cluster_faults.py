"""Three nodes, whose agents pass money, go through seeded rounds of faults.

CLUSTER_ROUNDS=200 makes a long run of it, and TENET_SEED another one.
"""

import ast
import collections
import contextlib
import http.client
import itertools
import operator
import os
import random
import re
import signal
import sys
import threading
import time
import unittest
from pathlib import Path

import postgres
from browser import eventually
from clusters import Cluster, Nats
from namespaces import SERVERS, Network
from workspace import WorkspaceTest

ROUNDS = int(os.environ.get("CLUSTER_ROUNDS", 0))
SEED = int(os.environ.get("TENET_SEED", 1))
EXCHANGE = Path(__file__).parent / "exchange"
TRADERS = [f"trader{number}" for number in range(1, 13)]
OPENING_BALANCE = 1000
# Long enough for the others to take a silent node's partitions.
PAST_THE_LEASE = 3.2


def facts(beliefs, name):
    return [tuple(ast.literal_eval(part) if part.lstrip("-").isdigit() else part
                  for part in belief[len(name) + 1:-1].split(","))
            for belief in beliefs if belief.startswith(name + "(")]


class Depositor(threading.Thread):
    """Pays in through any node, and repeats each request until it is answered."""

    def __init__(self, nodes):
        super().__init__(daemon=True)
        self.nodes = nodes
        self.random = random.Random(SEED)
        self.is_done = False
        self.paid = set()
        self.surprises = []

    def run(self):
        for number in itertools.takewhile(lambda _: not self.is_done, itertools.count()):
            deposit = self.random.choice(TRADERS), number, self.random.randrange(1, 100)
            while not self.pay(*deposit):
                time.sleep(0.05)
            self.paid.add(deposit)
            time.sleep(0.05)

    def pay(self, trader, number, amount):
        try:
            reply = self.random.choice(self.nodes).call(
                "POST", f"/agents/{trader}/goals", {"term": f"deposit({number}, {amount})"},
                key=f"deposit-{number}", timeout=1)
        except (OSError, http.client.HTTPException):
            return False
        if reply.status not in (202, 503):
            self.surprises.append(reply.text)
        return reply.status == 202


class Faults(WorkspaceTest):
    def setUp(self):
        super().setUp()
        try:
            self.network = self.enterContext(Network(3))
        except PermissionError:
            self.network = None
            print("No cables are cut: this user may not make network namespaces.", file=sys.stderr)
        hosts = SERVERS if self.network else dict.fromkeys(SERVERS, "127.0.0.1")
        self.postgres = postgres.Server(hosts["postgres"])
        self.addCleanup(self.postgres.order, "remove")
        self.nats = self.enterContext(Nats(self.folder, host=hosts["nats"]))
        self.cluster = self.enterContext(Cluster(self.folder, self.nats.url, [
            EXCHANGE, "--partitions", "12", "--state", self.postgres.new_store(),
            "--state", self.postgres.new_store()]))
        self.nodes = self.cluster.start(self.network.machines if self.network else [None] * 3)
        self.random = random.Random(SEED)
        self.history = []

    @contextlib.contextmanager
    def kill(self, number):
        self.nodes[number].end()
        yield
        self.nodes[number].start()

    @contextlib.contextmanager
    def stop(self, number):
        self.assertEqual(self.nodes[number].end(signal.SIGTERM), 143, self.nodes[number].log)
        yield
        self.nodes[number].start()

    @contextlib.contextmanager
    def pause(self, number):
        self.nodes[number].process.send_signal(signal.SIGSTOP)
        yield
        self.nodes[number].process.send_signal(signal.SIGCONT)

    def cut_from_nats(self, number):
        return self.network.cut(number, "nats")

    def cut_from_postgres(self, number):
        return self.network.cut(number, "postgres")

    def cut_from_both(self, number):
        return self.network.cut(number, *SERVERS)

    @contextlib.contextmanager
    def kill_nats(self, _):
        self.nats.kill()
        yield
        self.nats.start()

    @contextlib.contextmanager
    def wipe_nats(self, _):
        self.nats.kill()
        self.nats.wipe()
        yield
        self.nats.start()

    @contextlib.contextmanager
    def crash_postgres(self, _):
        self.postgres.order("crash")
        yield
        self.postgres.order("resume")

    def plan(self):
        """Gives each round's fault, how long it lasts, and whether the cluster may then recover."""
        lasting = [self.kill, self.pause]
        brief = [self.stop, self.kill_nats, self.wipe_nats, self.crash_postgres]
        if self.network:
            lasting += [self.cut_from_nats, self.cut_from_both]
            brief += [self.cut_from_postgres]
        faults = lasting + brief
        if not ROUNDS:
            self.random.shuffle(faults)
            return [(fault, PAST_THE_LEASE if fault in lasting else 0.3, True) for fault in faults]
        return [(self.random.choice(faults), self.random.uniform(0, 4), self.random.random() < 0.5)
                for _ in range(ROUNDS)]

    def describe(self):
        return "\n".join([f"seed {SEED}", *self.history[-8:], self.cluster.describe()])

    def beliefs_of(self, trader):
        reply = self.nodes[0].call("GET", f"/agents/{trader}")
        self.assertIn(reply.status, (200, 503), reply.text)
        return reply.json.get("beliefs", [])

    def received_so_far(self):
        return [sum(count for _, count in facts(self.beliefs_of(trader), "received"))
                for trader in TRADERS]

    def wait_until_all_trade(self):
        eventually(self.cluster.is_even, self.describe)
        self.wait_until_all_receive()

    def wait_until_all_receive(self):
        before = self.received_so_far()
        eventually(lambda: all(map(operator.gt, self.received_so_far(), before)), self.describe)

    def close_the_books(self):
        for trader in TRADERS:
            eventually(lambda: self.nodes[1].call("POST", f"/agents/{trader}/beliefs",
                                                  {"term": "closing(true)"}).status == 200)
        books = {}

        def are_at_rest():
            earlier = dict(books)
            time.sleep(0.3)
            books.update({trader: self.beliefs_of(trader) for trader in TRADERS})
            return (books == earlier and all("closed" in beliefs for beliefs in books.values())
                    and all(node["backlog"] == 0 for node in self.cluster.status()["nodes"]))

        with self.subTest("all mail arrives"):
            eventually(are_at_rest, self.describe)
        return books

    def test_nothing_is_lost_doubled_reordered_or_committed_twice(self):
        depositor = Depositor(self.nodes)
        depositor.start()
        self.addCleanup(setattr, depositor, "is_done", True)
        self.wait_until_all_trade()
        for fault, seconds, may_recover in self.plan():
            number = self.random.randrange(3)
            self.history.append(f"round {len(self.history) + 1}: {fault.__name__} "
                                f"node{number + 1} for {seconds:.1f} s")
            if ROUNDS:
                print(self.history[-1], file=sys.stderr)
            with fault(number):
                time.sleep(seconds)
            if not all(node.is_alive for node in self.nodes):
                self.fail(self.describe())
            if may_recover:
                self.wait_until_all_trade()
        self.wait_until_all_trade()
        depositor.is_done = True
        eventually(lambda: not depositor.is_alive(), self.describe)
        self.check(self.close_the_books(), depositor)

    @unittest.skipUnless(ROUNDS, "it waits for most of a minute")
    def test_a_node_that_alone_has_lost_the_database_gives_way(self):
        if not self.network:
            self.skipTest("no cable can be cut")
        self.wait_until_all_trade()
        with self.cut_from_postgres(2):
            eventually(lambda: self.cluster.status()["nodes"][2]["partitions"] == [], self.describe)
            self.wait_until_all_receive()
        self.wait_until_all_trade()
        self.check(self.close_the_books(), Depositor(self.nodes))

    def check(self, books, depositor):
        def all_of(name):
            return {(trader, *fact) for trader in TRADERS for fact in facts(books[trader], name)}

        steps = collections.Counter(
            line for output in self.folder.glob("*.out")
            for line in re.findall(r"^\[trader\d+\] step \d+\n", output.read_text(), re.MULTILINE))
        with self.subTest("no agent commits on two nodes"):
            self.assertEqual({line.split()[0][1:-1] for line in steps}, set(TRADERS))
            self.assertEqual([line for line, count in steps.items() if count > 1], [])
        with self.subTest("each message comes once, and in order"):
            self.assertEqual(all_of("out_of_order"), set())
            self.assertEqual(all_of("sent"),
                             {(payer, payee, count) for payee, payer, count in all_of("received")})
        with self.subTest("each request that was answered has acted once"):
            self.assertEqual((depositor.surprises, all_of("took_twice")), ([], set()))
            self.assertEqual(all_of("took"), depositor.paid)
        with self.subTest("the money adds up"):
            self.assertEqual(sum(balance for _, balance in all_of("balance")),
                             OPENING_BALANCE * len(TRADERS) + sum(x for *_, x in depositor.paid))
        drawn = sum(count for _, count in all_of("drawn"))
        with self.subTest("no two swaps succeed on one value"):
            self.assertGreater(drawn, 0)
            self.assertEqual({count for *_, count in all_of("tickets")}, {drawn})
        if ROUNDS:
            print(f"{sum(count for *_, count in all_of('sent'))} transfers, {len(depositor.paid)} "
                  f"deposits and {drawn} swaps", file=sys.stderr)
