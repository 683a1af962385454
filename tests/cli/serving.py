"""Starts `tenet serve` on a free port of the loopback, and talks to it."""

import http.client
import json
import re
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from email.message import Message
from typing import Any

from workspace import PATIENCE_SECONDS, TENET, WorkspaceTest

TOKEN = "planted-token-4f9c2a71d0"
AUTHORIZED = {"Authorization": f"Bearer {TOKEN}"}

SHOP = """
    belief stock(Item: atom, Count: int) key Item.
    belief note(Text: string).
    belief anything(Value: term).
    action ship(Item: atom) approval via model.
    desire deliver(Item).
    desire quote(Item, out Price).
    desire slowly(N).
    desire stocked(Item) maintain stock(Item, N) & N > 0.
    desire go(home).

    price(bolts, 3).
    +!quote(Item, Price) : price(Item, Price).
    +!deliver(Item) <- ship(Item); +delivered(Item).
    +!slowly(N) <- undo { +undone(N) }; +began(N); .wait(stock(go, N)).
    +!stocked(Item) <- +stock(Item, 1).
    +!go(Where) <- +went(Where).
    +!plain <- +ran.
"""


@dataclass
class Reply:
    status: int
    headers: Message
    text: str

    @property
    def json(self) -> Any:
        return json.loads(self.text)

    @property
    def refusal(self) -> tuple[int, str]:
        return self.status, self.json["error"]["code"]


@dataclass
class Event:
    type: str
    id: str
    data: Any


def read_events(response: http.client.HTTPResponse) -> Iterator[Event]:
    fields: dict[str, str] = {}
    # The stream's keep-alives would hold the socket's timeout off for ever.
    deadline = time.monotonic() + PATIENCE_SECONDS
    for line in response:
        assert time.monotonic() < deadline, "the event never came"
        name, _, value = line.decode().rstrip("\n").partition(": ")
        if name:
            fields[name] = value
            continue
        if "data" in fields:
            yield Event(fields.get("event", ""), fields["id"], json.loads(fields["data"]))
        fields = {}


class ServerTest(WorkspaceTest):
    def setUp(self) -> None:
        super().setUp()
        self.environment["TENET_TOKEN"] = TOKEN
        self.port = 0

    def serve(self, *arguments: str, program: str | None = SHOP) -> subprocess.Popen[bytes]:
        if program is not None:
            self.write("shop.asl", program)
            arguments = ("shop.asl", *arguments)
        return self.launch("serve", "--listen", "127.0.0.1:0", *arguments)

    def launch(self, *arguments: str) -> subprocess.Popen[bytes]:
        with (self.folder / "log").open("wb") as log:
            self.process = subprocess.Popen(
                [TENET, *arguments], cwd=self.folder,
                env=self.environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        self.addCleanup(self.stop, self.process)
        self.eventually(lambda: "listening" in self.log or self.process.poll() is not None)
        address = re.search(r"listening on http://127\.0\.0\.1:(\d+)", self.log)
        assert address, self.log
        self.port = int(address[1])
        return self.process

    def stop(self, process: subprocess.Popen[bytes]) -> None:
        if process.returncode is None:
            process.terminate()
            self.assertEqual(process.wait(PATIENCE_SECONDS), 143, self.log)

    @property
    def log(self) -> str:
        return (self.folder / "log").read_text(errors="replace")

    def eventually(self, holds: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not holds():
            self.assertLess(time.monotonic(), deadline, "it never came to hold")
            time.sleep(0.005)

    def connect(self) -> http.client.HTTPConnection:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        self.addCleanup(connection.close)
        return connection

    def call(self, method: str, path: str, body: Any = None,
             headers: dict[str, str] | None = None, authorized: bool = True) -> Reply:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        data = body if body is None or isinstance(body, bytes) else json.dumps(body)
        try:
            connection.request(method, path, data,
                               {**(AUTHORIZED if authorized else {}), **(headers or {})})
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read().decode())
        finally:
            connection.close()

    def raw(self, data: bytes = b"") -> socket.socket:
        client = self.enterContext(
            socket.create_connection(("127.0.0.1", self.port), PATIENCE_SECONDS))
        client.sendall(data)
        return client

    def tell(self, term: str, agent: str = "shop", key: str = "") -> Reply:
        return self.call("POST", f"/agents/{agent}/beliefs", {"term": term},
                         {"Idempotency-Key": key} if key else {})

    def ask(self, term: str, wait: float = 0, key: str = "") -> Reply:
        return self.call("POST", f"/agents/shop/goals?wait={wait}", {"term": term},
                         {"Idempotency-Key": key} if key else {})

    def goal(self, name: str, wait: float = 0) -> Any:
        return self.call("GET", f"/agents/shop/goals/{name}?wait={wait}").json

    def agent(self, name: str = "shop") -> Any:
        return self.call("GET", f"/agents/{name}").json

    def beliefs(self, name: str = "shop") -> Any:
        return self.agent(name)["beliefs"]

    def events(self, query: str = "", last: str = "") -> Iterator[Event]:
        """Subscribes at once, and reads only as far as the result is taken."""
        self.call("GET", "/healthz")  # By its answer, the entries so far are in the past.
        connection = self.connect()
        connection.request("GET", "/events" + query,
                           headers={**AUTHORIZED, **({"Last-Event-ID": last} if last else {})})
        response = connection.getresponse()
        self.addCleanup(response.close)
        self.assertEqual(response.headers["Content-Type"], "text/event-stream")
        return read_events(response)
