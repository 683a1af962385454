"""The travel assistant of examples/travel, started as its users start it."""

import contextlib
import hashlib
import http.client
import json
import os
import queue
import random
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import threading
import time
import unittest
import urllib.error
import urllib.request
from pathlib import Path

import peers
import postgres
from browser import Browser, call, eventually
from workspace import PATIENCE_SECONDS, ROOT, TENET, WorkspaceTest

TRAVEL = ROOT / "examples/travel"
PROVIDERS = sorted(adapter.stem for adapter in (TRAVEL / "adapters").glob("*.asl"))
MARKUP = "<img src=x onerror=boom()><b>"
# TRAVEL_KILLS=200 makes a long run of it.
KILLS = int(os.environ.get("TRAVEL_KILLS", 4))


class Application:
    def __init__(self, *flags, folder=TRAVEL, **variables):
        self.data = Path(tempfile.mkdtemp())
        self.command = [folder / "start", "--port", "0", "--latency", "0", "--data", self.data,
                        *flags]
        outside = {name: value for name, value in os.environ.items()
                   if not name.startswith(("MODEL", "TELEGRAM", "TRAVEL"))
                   and not name.endswith("_URL")}
        self.environment = {**outside, "TENET": TENET, **variables}

    def __enter__(self):
        with (self.data / "log").open("w") as log:
            self.process = subprocess.Popen(self.command, env=self.environment, stdout=log,
                                            stderr=log)
        eventually(lambda: "Chat at" in self.log or self.process.poll() is not None)
        assert self.process.poll() is None, self.log
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(PATIENCE_SECONDS)
        shutil.rmtree(self.data)

    @property
    def log(self):
        return (self.data / "log").read_text()

    def part(self, name):
        return json.loads((self.data / "running.json").read_text())[name]

    def kill(self, name):
        pid = self.part(name)["pid"]
        os.kill(pid, signal.SIGKILL)
        eventually(lambda: self.part(name)["pid"] != pid, lambda: self.log)

    def simulate(self, *names, **settings):
        return [call(self.part(name)["url"] + "/simulation", settings)
                for name in names or PROVIDERS]

    def bookings(self, user):
        return [booking for state in self.simulate() for booking in state["bookings"]
                if user.name in booking["reference"] and not booking["cancelled"]]


class Visitor:
    """Does what the page does."""

    def __init__(self, app, cookie=None):
        self.app = app
        self.url = app.part("chat")["url"]
        self.cookie = cookie or secrets.token_hex(24)
        self.name = hashlib.sha256(self.cookie.encode()).hexdigest()[:32]
        self.headers = {"Cookie": f"traveller={self.cookie}"}
        self.lines = {}
        self.read = 0

    def __enter__(self):
        connection = http.client.HTTPConnection(self.url.removeprefix("http://"))
        connection.request("GET", "/lines", headers=self.headers)
        self.socket = connection.sock
        self.reader = threading.Thread(target=self.follow, args=(connection,))
        self.reader.start()
        eventually(lambda: self.lines, lambda: self.app.log)
        return self

    def __exit__(self, *_):
        with contextlib.suppress(OSError):
            self.socket.shutdown(socket.SHUT_RDWR)
        self.reader.join()

    def follow(self, connection):
        with (contextlib.closing(connection),
              contextlib.suppress(OSError, http.client.HTTPException)):
            for event in connection.getresponse():
                if event.startswith(b"data:"):
                    self.lines = self.lines | {line["id"]: line for line in json.loads(event[5:])}

    def send(self, text, key=None):
        call(self.url + "/messages", {"id": key or secrets.token_hex(8), "text": text},
             headers=self.headers)

    def expect(self, *parts):
        """The next finished reply that has one of these."""
        line = eventually(
            lambda: next((line for number, line in sorted(self.lines.items())
                          if number > self.read and line["speaker"] == "assistant"
                          and not line["busy"] and any(p in line["text"] for p in parts)), None),
            lambda: f"{parts} in {self.texts}\n{self.app.log}")
        self.read = line["id"]
        return line

    def ask(self, text, *parts):
        self.send(text)
        return self.expect(*parts)

    @property
    def texts(self):
        return [line["text"] for _, line in sorted(self.lines.items())]


class Agents(WorkspaceTest):
    def test_they_check_clean_and_pass_their_own_tests(self):
        check = self.tenet("check", str(TRAVEL))
        self.assertEqual((check.returncode, check.stderr), (0, ""))
        tests = self.tenet("test", str(TRAVEL))
        self.assertEqual(tests.returncode, 0, tests.stdout + tests.stderr)


class Running(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.app = cls.enterClassContext(Application())

    def setUp(self):
        self.app.simulate(fault="none", latency=0, price_factor=1)
        self.ann = self.enterContext(Visitor(self.app))

    def only(self, *names):
        """Makes the others too dear to be chosen."""
        self.app.simulate(price_factor=50)
        self.app.simulate(*names, price_factor=1)

    def test_every_adapter_reads_all_pages_books_and_cancels(self):
        self.ann.ask("flight from Oslo to Riga on 3 March", "the best of 20 offers.")
        self.ann.ask("only a hotel, 2 nights", "the best of 10 offers.")
        self.ann.ask("only a car", "the best of 8 offers.")
        for day, name in enumerate(("larkjet", "puffin", "omnitrip", "wayfarer"), 10):
            with self.subTest(name), Visitor(self.app) as bob:
                self.only(name, "pillow")
                bob.ask(f"flight and hotel from Oslo to Riga, {day}-{day + 9} March", "the best of")
                self.app.simulate("pillow", fault="refuse")
                bob.ask("book it", "Shall I")
                bob.ask("yes", "Nothing is booked")
                made = [booking["cancelled"] for booking in self.app.simulate(name)[0]["bookings"]
                        if bob.name in booking["reference"]]
                self.assertEqual(made, [1, 1])
                self.app.simulate("pillow", fault="none")
                bob.ask("book it", "Shall I")
                booked = bob.ask("yes", "Booked")
                codes = [booking["code"] for booking in self.app.bookings(bob)]
                self.assertEqual([code in booked["text"] for code in codes], [True] * 3)

    def test_faulty_providers_cost_only_their_own_offers(self):
        for name, fault in (("puffin", "garbage"), ("omnitrip", "drop"), ("wayfarer", "error")):
            self.app.simulate(name, fault=fault)
        line = self.ann.ask("Dublin to Vienna on 4 April", "the best of 5 offers")
        self.assertIn("No answer from Omnitrip, Puffin and Wayfarer", line["text"])

    def test_a_hotel_whose_answer_is_lost_is_found_and_not_booked_again(self):
        self.only("pillow")
        self.ann.ask("hotel in Prague 5-7 April", "the best of")
        self.app.simulate("pillow", fault="lose_reply")
        self.ann.ask("book 1", "Shall I")
        booked = self.ann.ask("yes", "Booked")
        [booking] = self.app.bookings(self.ann)
        self.assertIn(booking["code"], booked["text"])

    def test_a_price_that_rises_after_consent_is_not_paid(self):
        self.ann.ask("Milan to Athens on 6 April", "the best of")
        self.ann.ask("book 1", "Shall I")
        self.app.simulate(price_factor=2)
        self.ann.ask("yes", "Nothing is booked")
        self.assertEqual(self.app.bookings(self.ann), [])

    def test_users_see_and_decide_only_their_own(self):
        self.ann.ask("Boston to Tokyo on 7 April", "the best of")
        yes = self.ann.ask("book 1", "Shall I")["buttons"][0]["says"]
        with Visitor(self.app) as bob:
            bob.ask(yes, "no longer open")
            bob.ask("my bookings", "no bookings")
            self.assertNotIn("Tokyo", str(bob.lines))
        self.assertEqual(self.app.bookings(self.ann), [])
        self.assertNotIn("my bookings", self.ann.texts)

    def test_bad_messages_are_refused_and_a_repeat_is_heard_once(self):
        url = self.ann.url + "/messages"
        for body, headers, status in (
                ({"id": "a", "text": "hi"}, {}, 401),
                ({"id": "a", "text": "hi"}, self.ann.headers | {"Content-Type": "text/plain"}, 415),
                ({"id": "a", "text": "x" * 501}, self.ann.headers, 400),
                ({"id": "a\r\n", "text": "hi"}, self.ann.headers, 400),
                ([], self.ann.headers, 400)):
            with self.assertRaises(urllib.error.HTTPError) as refusal:
                call(url, body, headers=headers)
            with refusal.exception:
                self.assertEqual(refusal.exception.code, status)
        self.ann.send("thanks", key="same")
        self.ann.send("thanks", key="same")
        self.ann.send(peers.HOSTILE)
        self.ann.ask("help", "Try")
        self.assertEqual(self.ann.texts.count("thanks"), 1)
        self.assertIn(peers.HOSTILE, self.ann.texts)

    def test_a_watch_and_the_transcript_outlive_every_process(self):
        self.ann.ask("Venice to Porto on 8 April", "the best of")
        self.ann.ask("tell me if it falls under 20", "I’ll tell you")
        self.app.kill("agents")
        self.app.kill("chat")
        self.app.simulate(price_factor=0.1)
        # Checking a price for another user renews it for all.
        with Visitor(self.app) as bob, Visitor(self.app, self.ann.cookie) as ann:
            bob.ask("Venice to Porto on 8 April", "the best of")
            bob.ask("book 1", "The price has changed")
            ann.expect("is now under €20")
            self.assertEqual(ann.texts[:-1], self.ann.texts)

    def test_a_kill_at_any_point_leaves_one_booking_or_none_and_says_which(self):
        dice = random.Random(KILLS)
        self.only("larkjet", "pillow")
        for turn in range(KILLS):
            with self.subTest(turn), Visitor(self.app) as bob:
                self.app.simulate("pillow", fault="refuse" if turn % 4 == 3 else "none")
                self.app.simulate("larkjet", "pillow", latency=0.05)
                bob.ask("flight and hotel from Berlin to Madrid, 9-11 April", "the best of")
                bob.send("book 1")
                if turn % 4 == 0:
                    time.sleep(dice.uniform(0, 0.1))
                    self.app.kill("agents")
                bob.expect("Shall I")
                bob.send("yes")
                time.sleep(dice.uniform(0, 0.25))
                self.app.kill("agents")
                told = bob.expect("Booked", "Nothing is booked")["text"]
                codes = [booking["code"] for booking in self.app.bookings(bob)]
                self.assertEqual([code in told for code in codes],
                                 [True] * 3 if told.startswith("Booked") else [], told)

    def test_chromium_from_greeting_to_booking(self):
        self.app.simulate(fault="markup")
        with Browser() as browser:
            browser.order("url", url=self.ann.url)
            browser.wait_for("Hello!")
            browser.type(MARKUP)
            browser.wait_for("didn’t follow")
            browser.type("I need a flight and a hotel in Lisbon")
            browser.wait_for("Where are you flying from?")
            browser.type("Portland")
            browser.press("Portland, Maine")
            browser.wait_for("When")
            browser.type("14 to 16 May")
            browser.wait_for("the best of 50 offers")
            browser.wait_for(" s ago")
            browser.press("Why this?")
            browser.wait_for("I rank by total price")
            browser.press("Book")
            browser.press("Yes, book it")
            text = browser.wait_for("Booked: ")
            codes = [booking["code"] for state in self.app.simulate()
                     for booking in state["bookings"] if booking["code"] in text]
            self.assertEqual(len(codes), 3)
            self.assertEqual(browser.run("return document.querySelector('.user').innerText.trim()"),
                             MARKUP)
            self.assertIn(MARKUP, browser.run("return document.querySelector('.card').innerText"))
            self.assertEqual(browser.run("return document.querySelectorAll('img, b').length"), 0)
            browser.order("refresh")
            browser.wait_for("Booked: ")


class Recorded(WorkspaceTest):
    def test_each_life_replays_to_the_same_trace(self):
        # The `--threads 1` of the start script becomes a seed. Each life has its own files.
        self.write("tenet", "#!/bin/bash", 'set -- "${@/#--threads/--seed}"',
                   f'exec "{TENET}" "$@" --threads 4 --record "{self.folder}/$$.rec" '
                   f'--trace "{self.folder}/$$.jsonl"')
        (self.folder / "tenet").chmod(0o700)
        with Application("--tenet", self.folder / "tenet") as app, Visitor(app) as ann:
            ann.ask("flight and hotel from Oslo to Riga, 3-5 March", "the best of")
            killed = app.part("agents")["pid"]
            app.kill("agents")
            ann.ask("book 1", "Shall I", "The price has changed")
            ann.ask("yes", "Booked")
            resumed = app.part("agents")["pid"]
        for life in (killed, resumed):
            again = self.tenet("replay", f"{life}.rec", "--trace", "again.jsonl")
            self.assertEqual(again.returncode, 0, again.stderr)
            live, replayed = ((self.folder / name).read_text().splitlines()
                              for name in (f"{life}.jsonl", "again.jsonl"))
            # A kill may come between the two files.
            shared = min(len(live), len(replayed)) - 1 if life == killed else None
            self.assertEqual(replayed[:shared], live[:shared])
            self.assertIn('"succeeded"', "".join(live[:shared]))


class Telegram:
    """A stand-in for the Bot API, which refuses what its documentation rules out."""

    def __init__(self):
        self.updates = []
        self.messages = []
        self.answered = queue.Queue()
        self.confirmed = 0
        self.has_throttled = False

    def __call__(self, request):
        token, _, method = request.path.removeprefix("/bot").partition("/")
        body = request.json
        if token != "12:secret":
            return self.refuse(401, "Unauthorized")
        if method == "getUpdates":
            self.confirmed = max(self.confirmed, body["offset"])
            time.sleep(0.02)
            return {"ok": True, "result": self.updates[self.confirmed:]}
        if method == "answerCallbackQuery":
            self.answered.put(body["callback_query_id"])
            return {"ok": True, "result": True}
        if not self.has_throttled:
            self.has_throttled = True
            return self.refuse(429, "Too Many Requests", parameters={"retry_after": 1})
        if "parse_mode" in body or not 0 < len(body["text"]) <= 4096 or any(
                not 0 < len(button["callback_data"].encode()) <= 64 for button in self.keys(body)):
            return self.refuse(400, "Bad Request")
        if method == "editMessageText":
            self.messages[body["message_id"] - 1] = body
        else:
            self.messages.append(body)
        return {"ok": True, "result": {"message_id": body.get("message_id", len(self.messages))}}

    def refuse(self, status, description, **more):
        return peers.Reply({"ok": False, "error_code": status, "description": description, **more},
                           status)

    def keys(self, message):
        return [key for row in message["reply_markup"]["inline_keyboard"] for key in row]

    def add(self, **update):
        self.updates.append({"update_id": len(self.updates), **update})

    def write(self, chat, text, kind="private"):
        self.add(message={"chat": {"id": chat, "type": kind}, "text": text})

    def press(self, message):
        chat = {"id": message["chat_id"], "type": "private"}
        self.add(callback_query={"id": "q", "data": self.keys(message)[0]["callback_data"],
                                 "message": {"chat": chat}})

    def expect(self, chat, part):
        return eventually(lambda: next((m for m in self.messages
                                        if m["chat_id"] == chat and part in m["text"]), None),
                          lambda: self.messages)


class OtherSettings(peers.ConnectedTest):
    def test_telegram_on_postgresql(self):
        telegram = Telegram()
        app = self.enterContext(Application(
            TELEGRAM_URL=self.serve(telegram).url, TELEGRAM_TOKEN="12:secret",
            TRAVEL_STATE=postgres.server().new_store()))
        app.simulate("puffin", latency=0.3)
        telegram.write(-5, "hello", "group")
        telegram.write(7, "/start")
        telegram.expect(7, "Hello!")
        telegram.write(7, "Rome to Paris on 2 June")
        telegram.press(telegram.expect(7, "the best of 20 offers"))
        question = telegram.expect(7, "Shall I")
        self.assertEqual(telegram.answered.get(timeout=PATIENCE_SECONDS), "q")
        app.kill("agents")
        telegram.press(question)
        telegram.expect(7, "Booked")
        telegram.write(8, "my bookings")
        telegram.expect(8, "no bookings")
        self.assertEqual(sum("Flight, Rome" in m["text"] for m in telegram.messages), 1)
        self.assertEqual({m["chat_id"] for m in telegram.messages}, {7, 8})
        self.assertFalse((app.data / "agents.db").exists())
        self.assertNotIn("secret", app.log)

    def test_a_model_and_a_new_provider(self):
        def reply(act, **fields):
            reading = {"act": act, "wants": [], "inAddition": False, "from": None, "to": None,
                       "start": None, "end": None, "nights": None, "limitEuros": None,
                       "offerNumber": None, **fields}
            message = {"role": "assistant", "content": json.dumps({"reading": reading})}
            return {"choices": [{"finish_reason": "stop", "message": message}]}

        model = self.serve(peers.in_turn(
            reply("search", wants=["car"], to="Lisbon", start="1 July", nights=3),
            reply("book"), reply("book"), peers.Reply({}, 500)))
        bargain = self.serve(lambda request: {"euros": 9})
        folder = shutil.copytree(TRAVEL, self.folder / "travel",
                                 ignore=shutil.ignore_patterns("data"))
        self.write("travel/adapters/bargain.asl", """
            { include("../adapter.asl") }
            offers(car).
            action quote(out Euros: number) via http(get, bargain, "/quote").
            +!get_schedule(_, [service("v", "Van", "dented")]).
            +!get_prices(_, [price("v", Euros, Euros)]) <- quote(Euros).""")
        with (folder / "tenet.toml").open("a") as config:
            config.write(f'[endpoints.bargain]\nurl = "{bargain.url}"\n')
        app = self.enterContext(Application(folder=folder, MODEL_URL=model.url, MODEL="tiny"))
        ann = self.enterContext(Visitor(app))
        line = ann.ask("Preciso de um carro", "Car, Lisbon")
        self.assertEqual((line["cards"][0]["euros"], line["cards"][0]["items"][0]["name"]),
                         (9, "Van"))
        ann.ask("Quero esse", "Shall I")
        # What a model reads as "book" is a choice, and never consent.
        ann.ask("Talvez", "Shall I")
        self.assertNotIn("Booking it now.", ann.texts)
        ann.ask("make that Rome", "Car, Rome")
        self.assertEqual(len(model.requests), 4)


if __name__ == "__main__":
    unittest.main()
