"""The same conversations through Telegram's Bot API, by long polling, in private chats only."""

import asyncio
import sys
import time
from collections import OrderedDict
from typing import Any

import aiohttp

from agents import Agents, Line, Refused, Unavailable

POLL_SECONDS = 30
# Telegram allows 4,096 characters, and may count one as two.
TEXT_MAX = 2048
MESSAGES_REMEMBERED = 100_000


class Rejected(Exception):
    """Telegram will not do this, however often it is asked."""


def as_message(line: Line) -> dict[str, Any]:
    """There is no `parse_mode`, so markup in any text stays text."""
    paragraphs, rows = [line["text"]], []
    for number, card in enumerate(line["cards"], 1):
        items = [f"{item['name']}: {item['detail']} ({item['provider']}, priced "
                 f"{max(0, int(time.time() - item['seen'])) // 60} min ago)"
                 for item in card["items"]]
        paragraphs.append("\n".join([f"{number}. €{card['euros']:.2f}", *items]))
        rows.append([{"text": f"{number}. {button['label']}", "callback_data": button["says"]}
                     for button in card["buttons"]])
    rows += [[{"text": button["label"], "callback_data": button["says"]}]
             for button in line["buttons"]]
    return {"text": "\n\n".join(paragraphs)[:TEXT_MAX],
            "reply_markup": {"inline_keyboard": [row for row in rows if row]}}


class Telegram:
    def __init__(self, agents: Agents, session: aiohttp.ClientSession,
                 url: str, token: str) -> None:
        self.agents = agents
        self.session = session
        self.url = f"{url}/bot{token}/"
        self.sent: OrderedDict[tuple[int, int], int] = OrderedDict()

    async def call(self, method: str, **parameters: Any) -> Any:
        while True:
            try:
                async with self.session.post(self.url + method, json=parameters) as response:
                    reply = await response.json()
            except (aiohttp.ClientError, asyncio.TimeoutError, ValueError):
                raise Unavailable from None  # The error would show the URL, which holds the token.
            if reply["ok"]:
                return reply["result"]
            if pause := reply.get("parameters", {}).get("retry_after"):
                await asyncio.sleep(pause)
            elif response.status in (400, 403):
                raise Rejected(reply.get("description"))
            else:
                raise Unavailable(reply.get("description"))

    async def show(self, user: str, lines: list[Line]) -> None:
        chat = int(user[1:])
        for line in lines:
            if line["speaker"] == "assistant":
                try:
                    await self.send_or_edit(chat, line)
                except Rejected as why:
                    if "not modified" not in str(why):
                        print(f"Telegram refused a message: {why}", file=sys.stderr)
        # Telegram asks for a message a second in a chat. Meanwhile the agent's updates merge.
        if any(line["busy"] for line in lines):
            await asyncio.sleep(1)

    async def send_or_edit(self, chat: int, line: Line) -> None:
        if message := self.sent.get((chat, line["id"])):
            await self.call("editMessageText", chat_id=chat, message_id=message, **as_message(line))
            return
        sent = await self.call("sendMessage", chat_id=chat, **as_message(line))
        self.sent[chat, line["id"]] = sent["message_id"]
        if len(self.sent) > MESSAGES_REMEMBERED:
            self.sent.popitem(last=False)

    async def listen(self) -> None:
        """An update is confirmed, by the next offset, only after the agents have stored it."""
        offset = 0
        while True:
            try:
                updates = await self.call("getUpdates", offset=offset, timeout=POLL_SECONDS,
                                          allowed_updates=["message", "callback_query"])
                # After a quiet week the ids start anew, perhaps lower.
                offset = 0
                for update in updates:
                    await self.take(update)
                    offset = update["update_id"] + 1
            except (Unavailable, Rejected) as why:
                print(f"Telegram: trying again. {why}", file=sys.stderr)
                await asyncio.sleep(3)

    async def take(self, update: dict[str, Any]) -> None:
        press = update.get("callback_query")
        message = (press or update).get("message", {})
        text = press.get("data") if press else message.get("text")
        if text is None or message.get("chat", {}).get("type") != "private":
            return
        chat = message["chat"]["id"]
        try:
            try:
                await self.agents.hear(f"t{chat}", str(update["update_id"]),
                                       "Hello" if text.startswith("/start") else text)
            except Refused as why:
                await self.call("sendMessage", chat_id=chat, text=str(why))
            if press:
                await self.call("answerCallbackQuery", callback_query_id=press["id"])
        except Rejected:
            pass  # The press is too old to answer, or the user has blocked the bot.
