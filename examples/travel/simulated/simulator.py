"""What the simulated providers share: an invented stock, a ledger of bookings, delays and faults.

Nothing here is real. `GET /simulation` shows the calls and bookings, and `POST /simulation` sets
`latency` in seconds, `price_factor` or `fault`.
"""

import argparse
import json
import random
import re
import sqlite3
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

FAULTS = {
    "none": "it works",
    "error": "every call gets status 500",
    "throttle": "every call gets status 429",
    "drop": "it hangs up without acting",
    "garbage": "replies have the wrong shape",
    "markup": "names hold HTML",
    "refuse": "bookings get status 409",
    "lose_reply": "it books, and then hangs up",
}
LATENCY_MAX_SECONDS = 60
HOTELS = ["Hotel Aurora", "The Old Mill", "Harbour House", "Casa Limone", "Station Inn",
          "The Linden", "Garden Court", "Pension Stella", "Riverside Lofts"]
CARS = ["City car", "Compact", "Estate", "Electric hatchback", "Minivan", "Convertible"]

Fields = dict[str, Any]


class Refusal(Exception):
    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


@dataclass(frozen=True)
class Service:
    id: str
    name: str
    detail: str


@dataclass(frozen=True)
class Search:
    kind: str
    places: tuple[str, ...]
    day: str
    length: int = 0


@dataclass(frozen=True)
class Route:
    method: str
    pattern: re.Pattern[str]
    handle: Callable[[Fields], Any]
    books: bool


class Provider:
    def __init__(self, name: str, euro_rate: float, latency: float) -> None:
        self.name = name
        self.euro_rate = euro_rate
        self.latency = latency
        self.price_factor = 1.0
        self.fault = "none"
        self.calls = 0
        self.routes: list[Route] = []
        self.lock = threading.Lock()
        self.ledger: sqlite3.Connection

    def route(self, method: str, path: str, books: bool = False
              ) -> Callable[[Callable[[Fields], Any]], None]:
        """The handler gets the `{parts}` of the path, the query and the body in one dictionary."""
        pattern = re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", path))
        return lambda handle: self.routes.append(Route(method, pattern, handle, books))

    def services(self, kind: str, places: tuple[str, ...]) -> list[Service]:
        dice = random.Random(f"{self.name} {kind} {places}")
        if kind == "flight":
            minutes = random.Random(str(sorted(places))).randrange(70, 240, 5)
            starts = sorted(dice.sample(range(6 * 60, 20 * 60, 5), 5))
            numbers = dice.sample(range(100, 1000), 5)
            rows = [(f"{self.name[:2].upper()}{number}", f"{clock(start)}–{clock(start + minutes)}")
                    for number, start in zip(numbers, starts)]
        elif kind == "hotel":
            rows = [(name, f"{dice.randint(2, 5)} stars") for name in dice.sample(HOTELS, 5)]
        else:
            rows = [(name, dice.choice(["manual", "automatic"])) for name in dice.sample(CARS, 4)]
        tag = "<img src=x onerror=boom()><b>" if self.fault == "markup" else ""
        return [Service(name, name, tag + detail) for name, detail in rows]

    def prices(self, search: Search) -> list[tuple[str, float]]:
        """In the provider's own money, for the whole length."""
        weekend = 1.2 if date.fromisoformat(search.day).weekday() in (4, 6) else 1
        usual = {"flight": 130, "hotel": 110, "car": 45}[search.kind] * weekend
        dice = random.Random(f"{self.name} {search}")
        scale = usual * self.price_factor / self.euro_rate
        return [(service.id, round(scale * dice.uniform(0.55, 1.6)) * max(search.length, 1))
                for service in self.services(search.kind, search.places)]

    def book(self, reference: str, search: Search, service: str, price: float,
             once: bool = True) -> str:
        known = self.ledger.execute(
            "SELECT code, cancelled FROM bookings WHERE reference = ?", [reference]).fetchone()
        if once and known:
            if known[1]:
                raise Refusal(409, "that reference was cancelled")
            return str(known[0])
        if self.fault == "refuse" or (service, price) not in self.prices(search):
            raise Refusal(409, "not available at that price")
        code = "".join(random.choices("ABCDEFGHJKLMNPQRSTUVWXYZ23456789", k=6))
        self.ledger.execute("INSERT INTO bookings VALUES (?, ?, ?, 0)", [reference, code, service])
        return code

    def cancel(self, reference: str) -> None:
        """Also bars the reference, in case its booking is still on the way."""
        self.ledger.execute("UPDATE bookings SET cancelled = 1 WHERE reference = ?", [reference])
        self.ledger.execute("INSERT INTO bookings VALUES (?, NULL, NULL, 1)", [reference])

    def control(self, changes: Fields) -> Fields:
        latency = float(changes.get("latency", self.latency))
        factor = float(changes.get("price_factor", self.price_factor))
        fault = changes.get("fault", self.fault)
        if not (0 <= latency <= LATENCY_MAX_SECONDS and 0 < factor < 100 and fault in FAULTS):
            raise Refusal(400, f"latency is 0 to {LATENCY_MAX_SECONDS}, price_factor is between 0 "
                               f"and 100, and fault is one of {', '.join(FAULTS)}")
        self.latency, self.price_factor, self.fault = latency, factor, fault
        rows = self.ledger.execute("SELECT * FROM bookings WHERE code IS NOT NULL")
        return {"simulated": True, "latency": latency, "price_factor": factor, "fault": fault,
                "calls": self.calls,
                "bookings": [dict(zip(("reference", "code", "service", "cancelled"), row))
                             for row in rows]}

    def answer(self, method: str, path: str, fields: Fields) -> tuple[Any, float] | None:
        """Acts at once. Gives the reply and its delay, or None to hang up."""
        if path == "/simulation":
            return self.control(fields if method == "POST" else {}), 0
        self.calls += 1
        if self.fault in ("error", "throttle"):
            raise Refusal(500 if self.fault == "error" else 429, "injected fault")
        if self.fault == "drop":
            return None
        for route in self.routes:
            if route.method == method and (match := route.pattern.fullmatch(path)):
                reply = route.handle(fields | {k: unquote(v) for k, v in match.groupdict().items()})
                if route.books and self.fault == "lose_reply":
                    return None
                # The search is what takes time. Its later pages are ready.
                later = (fields.get("cursor") or fields.get("offset")
                         or int(fields.get("page", 1)) > 1)
                return "?" if self.fault == "garbage" else reply, 0 if later else self.latency
        raise Refusal(404, "no such route")

    def serve(self) -> None:
        parser = argparse.ArgumentParser(description=f"{self.name}, a simulated travel provider")
        parser.add_argument("--port", type=int, default=0)
        parser.add_argument("--latency", type=float, default=self.latency, help="in seconds")
        parser.add_argument("--ledger", default=":memory:", help="a SQLite file for the bookings")
        args = parser.parse_args()
        self.ledger = sqlite3.connect(args.ledger, check_same_thread=False, isolation_level=None)
        self.ledger.execute(
            "CREATE TABLE IF NOT EXISTS bookings (reference, code, service, cancelled)")
        try:
            self.control({"latency": args.latency})
        except Refusal as refusal:
            parser.error(str(refusal))
        server = Server(self, args.port)
        print(f"http://127.0.0.1:{server.server_port}", flush=True)
        server.serve_forever()


def clock(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


class Handler(BaseHTTPRequestHandler):
    server: "Server"

    def respond(self) -> None:
        provider, url, status = self.server.provider, urlsplit(self.path), 200
        try:
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            fields = dict(parse_qsl(url.query)) | json.loads(body or "{}")
            with provider.lock:
                answer = provider.answer(self.command, url.path, fields)
        except Refusal as refusal:
            status, answer = refusal.status, ({"error": str(refusal)}, 0)
        except (KeyError, TypeError, ValueError) as error:
            status, answer = 400, ({"error": f"bad request: {error!r}"}, 0)
        if answer is None:
            return
        time.sleep(answer[1])
        data = json.dumps(answer[0]).encode()
        try:
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(data)))
            self.send_header("X-Simulated", "true")
            if status == 429:
                self.send_header("Retry-After", "1")
            self.end_headers()
            self.wfile.write(data)
        except ConnectionError:
            pass  # The caller gave up, or was killed.

    do_GET = do_POST = do_PUT = do_DELETE = respond

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 1024

    def __init__(self, provider: Provider, port: int) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.provider = provider
