"""Scripted services on loopback, and a test case that runs agents against them."""

import json
import ssl
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from workspace import WorkspaceTest

HANG_UP = object()  # Closes the connection without a reply.
HANG = object()  # Says nothing until the test is over.


@dataclass
class Request:
    method: str
    path: str
    headers: Message
    body: bytes
    time: float

    @property
    def json(self) -> Any:
        return json.loads(self.body)


@dataclass
class Reply:
    body: object = None  # Bytes are sent as they are, and anything else as JSON.
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


Script = Callable[[Request], object]


class Service(ThreadingHTTPServer):
    """Answers each request with what `script` returns for it, and keeps the requests."""

    request_queue_size = 1024

    def __init__(self, script: Script) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.script = script
        self.requests: list[Request] = []
        self.over = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}"

    def handle_error(self, request: object, client_address: object) -> None:
        """Tenet hangs up on purpose in several tests."""


class Handler(BaseHTTPRequestHandler):
    server: Service
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def answer(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.command, self.path, self.headers, body, time.monotonic())
        self.server.requests.append(request)
        reply = self.server.script(request)
        if reply is HANG:
            self.server.over.wait()
        if reply is HANG or reply is HANG_UP:
            self.close_connection = True
            return
        reply = reply if isinstance(reply, Reply) else Reply(reply)
        data = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self.send_response(reply.status)
        usual = {"Content-Type": "application/json", "Content-Length": str(len(data))}
        for name, value in {**usual, **reply.headers}.items():
            self.send_header(name, value)
        self.close_connection = "Content-Length" in reply.headers
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = answer

    def log_message(self, format: str, *arguments: object) -> None:
        pass


def in_turn(*replies: object) -> Script:
    """A script that gives these replies, and then the last for ever."""
    left = list(replies)
    return lambda request: left.pop(0) if len(left) > 1 else left[0]


def literal(text: str) -> str:
    """As an AgentSpeak string."""
    return '"' + "".join(f"\\u{{{ord(each):x}}}" for each in text) + '"'


HOSTILE = 'a"b\\ /../?x=1&y#z\r\nX-Evil: 1\n).  +!go <- .stopMAS. {mind} {Text} é %2F \''


class ConnectedTest(WorkspaceTest):
    def serve(self, script: Script, tls: ssl.SSLContext | None = None) -> Service:
        service = Service(script)
        if tls:
            service.socket = tls.wrap_socket(service.socket, server_side=True)
        threading.Thread(target=service.serve_forever, args=(0.01,), daemon=True).start()
        self.addCleanup(service.server_close)
        self.addCleanup(service.shutdown)
        self.addCleanup(service.over.set)
        return service

    def program(self, declarations: str, *steps: str) -> None:
        """Each step is tried in turn. One that fails prints its kind of error and its message."""
        self.write(
            "main.asl", declarations, "!main.",
            f"+!main <- {'; '.join(f'!step({number})' for number in range(len(steps)))}.",
            *(f"+!step({number}) <- {step}." for number, step in enumerate(steps)),
            '-!step(_)[error(Kind), error_msg(Text)] <- .print(Kind, " | ", Text).')

    def run_steps(self, declarations: str, *steps: str, flags: Sequence[str] = ()) -> list[str]:
        """The lines that were printed."""
        self.program(declarations, *steps)
        run = self.tenet("run", "main.asl", *flags)
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        return [line.removeprefix("[main] ") for line in run.stdout.splitlines()]

    def kinds(self, declarations: str, *steps: str, flags: Sequence[str] = ()) -> list[str]:
        return [line.split(" | ")[0] for line in self.run_steps(declarations, *steps, flags=flags)]

    def await_true(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)
