"""Kills a bank of agents at seeded random moments, and then audits its books.

TENET_KILLS sets the number of kills on each back end, and TENET_SEED draws other moments.
"""

import collections
import contextlib
import http.client
import http.server
import json
import os
import random
import re
import resource
import select
import signal
import socket
import socketserver
import subprocess
import sys
import threading
import time
from pathlib import Path
from urllib.parse import urlsplit

import postgres
from workspace import PATIENCE_SECONDS, TENET, WorkspaceTest

KILLS = int(os.environ.get("TENET_KILLS", 25))
SEED = int(os.environ.get("TENET_SEED", 1))
ACCOUNTS = [f"account{number}" for number in range(1, 5)]
TOKEN = "the-bank-under-test"


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.002)


class Counter(http.server.ThreadingHTTPServer):
    """Notes the Idempotency-Key of each call under its path, and is slow to answer."""

    request_queue_size = 128

    class Handler(http.server.BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"] or 0))
            self.server.calls[self.path].append(self.headers["Idempotency-Key"])
            if self.path.startswith("/charge") and not self.server.answers_charges.is_set():
                self.server.held.append(self.path)
                self.server.answers_charges.wait()
            time.sleep(0.004)
            self.send_response(204)
            self.end_headers()

        do_PUT = do_POST

        def log_message(self, *arguments):
            pass

    def __init__(self):
        super().__init__(("127.0.0.1", 0), self.Handler)
        self.calls = collections.defaultdict(list)
        self.held = []
        self.answers_charges = threading.Event()
        self.answers_charges.set()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def handle_error(self, *arguments):
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(*arguments)


class Relay(socketserver.ThreadingTCPServer):
    """Stands before a server, and can hang up on a client without telling the server."""

    daemon_threads = True

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            client, server = self.request, socket.create_connection(self.server.target)
            self.server.pairs.append((client, server))
            with contextlib.suppress(OSError):
                while True:
                    source = select.select([client, server], [], [])[0][0]
                    if not (data := source.recv(1 << 16)):
                        break
                    (server if source is client else client).sendall(data)
            if client not in self.server.cut:
                server.close()

    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), self.Handler)
        self.target, self.pairs, self.cut = target, [], []
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def cut_off_last(self):
        self.cut.append(self.pairs[-1][0])
        self.cut[-1].shutdown(socket.SHUT_RDWR)

    def close(self):
        self.shutdown()
        self.server_close()
        for _, server in self.pairs:
            server.close()


class Bank:
    """One life of the process."""

    def __init__(self, store, environment):
        self.process = subprocess.Popen(
            [TENET, "serve", Path(__file__).with_name("bank"), "--state", store,
             "--listen", "127.0.0.1:0"],
            env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, encoding="utf-8")
        self.said = ""
        self.address = None
        self.has_settled = threading.Event()
        self.listener = threading.Thread(target=self.listen)
        self.listener.start()

    def listen(self):
        with self.process.stdout as lines:
            for line in lines:
                self.said += line
                if found := re.search(r"listening on http://(\S+)", line):
                    self.address = found[1]
                    self.has_settled.set()
        self.has_settled.set()

    def post(self, account, term, key):
        """Whether it was acknowledged."""
        self.has_settled.wait(PATIENCE_SECONDS)
        if self.address is None:
            return False
        connection = http.client.HTTPConnection(self.address, timeout=PATIENCE_SECONDS)
        headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json",
                   "Idempotency-Key": key}
        try:
            connection.request("POST", f"/agents/{account}/beliefs", json.dumps({"term": term}),
                               headers)
            return connection.getresponse().status < 300
        except (OSError, http.client.HTTPException):
            return False
        finally:
            connection.close()

    def end(self, number=signal.SIGKILL):
        self.process.send_signal(number)
        self.process.wait(PATIENCE_SECONDS)
        self.listener.join()
        return self.process.returncode


class Crashes:
    """What must hold on either back end."""

    def setUp(self):
        super().setUp()
        self.random = random.Random(SEED)
        self.store = self.new_store()
        self.counter = Counter()
        self.addCleanup(self.counter.server_close)
        self.addCleanup(self.counter.shutdown)
        self.environment.update(
            TENET_TOKEN=TOKEN, COUNTER_URL=f"http://127.0.0.1:{self.counter.server_port}")
        self.deposits = 0
        self.acknowledged = set()
        self.in_doubt = None

    def start(self):
        self.bank = Bank(self.store, self.environment)
        self.addCleanup(self.bank.end)
        self.customer = threading.Thread(target=self.make_deposits, args=(self.bank,))
        self.wants_to_deposit = True
        self.customer.start()

    def make_deposits(self, bank):
        """Until one fails. Every other such deposit is tried again, with the same key."""
        while self.wants_to_deposit:
            if self.in_doubt is None or self.in_doubt % 2 == 0:
                self.deposits += 1
                self.in_doubt = self.deposits
            number = self.in_doubt
            deposit = f"deposit({number}, {number % 97})"
            if not bank.post(ACCOUNTS[number % 4], deposit, str(number)):
                return
            self.acknowledged.add(number)
            self.in_doubt = None
            time.sleep(0.003)

    def end(self, number=signal.SIGKILL):
        status = self.bank.end(number)
        self.customer.join()
        return status

    def await_progress(self):
        calls, deposits = len(self.counter.calls), len(self.acknowledged)

        def has_progressed():
            self.assertIsNone(self.bank.process.poll(), self.bank.said)
            return len(self.counter.calls) > calls + 8 and len(self.acknowledged) > deposits + 2

        wait_for(has_progressed, "calls and deposits")

    def show(self):
        result = self.tenet("show", self.store, "--json")
        self.assertEqual(result.returncode, 0, result.stderr)
        return json.loads(result.stdout)

    def close_books(self):
        """For each account, the arguments of the facts of each predicate."""
        self.wants_to_deposit = False
        self.customer.join()
        for account in ACCOUNTS:
            self.assertTrue(self.bank.post(account, "closing(true)", account), self.bank.said)

        def facts_in(beliefs):
            facts = collections.defaultdict(list)
            for belief in beliefs:
                name, *arguments = re.findall(r"[-\w]+", belief["fact"].partition("[")[0])
                facts[name].append([each if each[0].isalpha() else int(each) for each in arguments])
            return facts

        def has_closed():
            self.assertIsNone(self.bank.process.poll(), self.bank.said)
            return all("closed" in facts_in(agent["beliefs"]) and not agent["intentions"]
                       for agent in self.show()["agents"])

        wait_for(has_closed, "the accounts to close")
        # The last payments are taken within these rounds.
        for account in ACCOUNTS:
            self.assertTrue(self.bank.post(account, "closing(false)", account + " again"))
        self.end(signal.SIGTERM)
        state = self.show()
        books = {agent["name"]: facts_in(agent["beliefs"]) for agent in state["agents"]}
        return books, dict(facts_in(state["shared"])["calls"])

    def audit(self):
        """Returns the paths of the charges whose outcome was unknown."""
        books, calls = self.close_books()
        self.assertEqual(list(books), ACCOUNTS)
        taken = dict(pair for book in books.values() for pair in book["took"])
        self.assertEqual(self.acknowledged - set(taken), set(), "acknowledged, and lost")
        self.assertEqual(sum(book["balance"][0][0] for book in books.values()),
                         4000 + sum(taken.values()))
        unknown = set()
        for name, book in books.items():
            self.assertEqual(book["starts"], [[1]])
            self.assertEqual(book["took_twice"] + book["out_of_order"] + book["deposit"], [])
            for payee, count in book["sent"]:
                self.assertIn([name, count], books[payee]["received"])
            unknown |= {f"/charge/{name}/{number}" for number, in book["unknown"]}
            for number in range(1, calls[name] + 1):
                charge = f"/charge/{name}/{number}"
                self.assertIn(len(self.counter.calls.pop(charge, [])),
                              (0, 1) if charge in unknown else (1,), charge)
                keys = self.counter.calls.pop(f"/touch/{name}/{number}")
                self.assertEqual(len(set(keys)), 1, "an action was sent again under another key")
        self.assertEqual(self.counter.calls, {}, "calls that the agents know nothing of")
        payments = sum(count for book in books.values() for _, count in book["sent"])
        self.summary = (f"{len(self.acknowledged)} acknowledged deposits, {payments} payments, "
                        f"{sum(calls.values())} charges, of which {len(unknown)} outcome_unknown")
        return unknown

    def test_kills_at_random_moments_lose_nothing_and_repeat_nothing(self):
        start_up = 0.05
        for kill in range(KILLS):
            began = time.monotonic()
            self.start()
            # The first kills meet the making of the store, and a fifth of the rest its recovery.
            if kill < 3 or self.random.random() < 0.2:
                time.sleep(self.random.uniform(0, start_up))
            else:
                self.bank.has_settled.wait(PATIENCE_SECONDS)
                start_up = time.monotonic() - began
                time.sleep(self.random.expovariate(1 / 0.06))
            self.assertEqual(self.end(), -signal.SIGKILL, self.bank.said)
        self.start()
        self.await_progress()
        self.assertTrue(self.audit(), "no kill met a call")
        if "TENET_KILLS" in os.environ:
            print(f"\n{KILLS} kills: {self.summary}", file=sys.stderr)

    def test_a_signal_commits_and_exits(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            self.start()
            self.await_progress()
            self.assertIn(self.end(number), (0, 128 + number), self.bank.said)
            self.assertEqual(list(self.folder.glob("*-wal")), [])
        self.start()
        self.await_progress()
        self.audit()

    def test_a_second_process_is_refused(self):
        self.start()
        self.await_progress()
        second = Bank(self.store, self.environment)
        self.addCleanup(second.end)
        self.assertEqual(second.process.wait(PATIENCE_SECONDS), 2)
        second.end()
        self.assertIn("in use by another process", second.said)
        self.await_progress()
        self.assertEqual(self.audit(), set())

    def test_an_outage_holds_effects_back_until_it_ends(self):
        self.start()
        for _ in range(2):
            self.await_progress()
            said = len(self.bank.said)
            self.break_store()
            wait_for(lambda: "cannot write" in self.bank.said[said:], "a report of the outage")
            # What was committed before may still be on its way.
            time.sleep(0.3)
            before = len(self.counter.calls), len(self.acknowledged)
            time.sleep(0.3)
            self.assertEqual((len(self.counter.calls), len(self.acknowledged)), before)
            self.mend_store()
            if not self.customer.is_alive():
                self.customer = threading.Thread(target=self.make_deposits, args=(self.bank,))
                self.customer.start()
        self.await_progress()
        self.break_store()
        time.sleep(0.05)
        self.end()
        self.mend_store()
        self.start()
        self.await_progress()
        self.audit()

    def test_an_import_does_not_repeat_what_was_under_way(self):
        self.start()
        self.await_progress()
        self.wants_to_deposit = False
        self.customer.join()
        self.counter.answers_charges.clear()
        wait_for(lambda: len(self.counter.held) == len(ACCOUNTS), "a charge by each account")
        self.assertEqual(self.tenet("export", self.store, "bank.jsonl").returncode, 0)
        self.end()
        self.counter.answers_charges.set()

        self.store = self.other_store()
        result = self.tenet("import", self.store, "bank.jsonl")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.start()
        self.await_progress()
        self.assertEqual(self.audit(), set(self.counter.held))


class SqliteCrashes(Crashes, WorkspaceTest):
    def new_store(self):
        return str(self.folder / "bank.db")

    def other_store(self):
        return postgres.server().new_store()

    def limit_files(self, size):
        if self.bank.process.poll() is None:
            resource.prlimit(self.bank.process.pid, resource.RLIMIT_FSIZE,
                             (size, resource.RLIM_INFINITY))

    def break_store(self):
        self.limit_files(1)

    def mend_store(self):
        self.limit_files(resource.RLIM_INFINITY)


class PostgresCrashes(Crashes, WorkspaceTest):
    new_store = SqliteCrashes.other_store
    other_store = SqliteCrashes.new_store

    def break_store(self):
        postgres.server().order("crash")

    def mend_store(self):
        postgres.server().order("resume")

    def test_a_session_that_outlives_its_connection_does_not_keep_the_lock(self):
        port = urlsplit(self.store).port
        relay = Relay(("127.0.0.1", port))
        self.addCleanup(relay.close)
        self.store = self.store.replace(f":{port}/", f":{relay.server_address[1]}/")
        self.start()
        for _ in range(5):
            self.await_progress()
            relay.cut_off_last()
        self.await_progress()
        self.assertEqual(self.audit(), set())
