"""The chat page. A visitor is known by a random cookie, and can name no conversation but theirs."""

import asyncio
import hashlib
import json
import re
import secrets
import time
from pathlib import Path

from aiohttp import web

from agents import Agents, Line, Refused, Unavailable

PAGE = Path(__file__).resolve().parent / "page"
COOKIE = "traveller"
MESSAGES_A_MINUTE = 120
BACKLOG_MAX = 200
KEEP_ALIVE_SECONDS = 20


def user_of(request: web.Request) -> str:
    """A digest, so that no store, trace or provider learns the cookie."""
    cookie = request.cookies.get(COOKIE, "")
    if not re.fullmatch(r"[0-9a-f]{48}", cookie):
        raise web.HTTPUnauthorized(text="Please reload the page.")
    return "w" + hashlib.sha256(cookie.encode()).hexdigest()[:32]


async def add_safety_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers["Content-Security-Policy"] = "default-src 'self'; frame-ancestors 'none'"
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Cache-Control"] = "no-store"


class WebChat:
    def __init__(self, agents: Agents) -> None:
        self.agents = agents
        self.tabs: dict[str, set[asyncio.Queue[list[Line]]]] = {}
        self.minute = 0
        self.messages: dict[str, int] = {}
        self.app = web.Application(client_max_size=16_000)
        self.app.on_response_prepare.append(add_safety_headers)
        self.app.add_routes([web.get("/", self.page), web.get("/lines", self.stream),
                             web.post("/messages", self.message), web.static("/page", PAGE)])

    async def show(self, user: str, lines: list[Line]) -> None:
        """With no tab open there is nothing to do: the next one gets a recap."""
        for tab in self.tabs.get(user, ()):
            if not tab.full():
                tab.put_nowait(lines)

    async def page(self, request: web.Request) -> web.StreamResponse:
        response = web.FileResponse(PAGE / "index.html")
        try:
            user_of(request)
        except web.HTTPUnauthorized:
            response.set_cookie(COOKIE, secrets.token_hex(24), max_age=365 * 86400, httponly=True,
                                samesite="Lax")
        return response

    async def message(self, request: web.Request) -> web.Response:
        user = user_of(request)
        # Another site's form cannot send this type.
        if request.content_type != "application/json":
            raise web.HTTPUnsupportedMediaType(text="Send JSON.")
        self.count_message(user)
        try:
            match await request.json():
                case {"id": str(key), "text": str(text)} if re.fullmatch(r"[a-z0-9-]{1,64}", key):
                    await self.agents.hear(user, key, text)
                case _:
                    raise Refused("A message has an id and a text.")
        except (Refused, ValueError, RecursionError) as error:
            raise web.HTTPBadRequest(text=str(error))
        except Unavailable:
            raise web.HTTPServiceUnavailable(text="The assistant is not answering.")
        return web.Response(status=202)

    def count_message(self, user: str) -> None:
        if (minute := int(time.monotonic() // 60)) != self.minute:
            self.minute, self.messages = minute, {}
        self.messages[user] = self.messages.get(user, 0) + 1
        if self.messages[user] > MESSAGES_A_MINUTE:
            raise web.HTTPTooManyRequests(text="Too many messages. Please wait a minute.")

    async def stream(self, request: web.Request) -> web.StreamResponse:
        user = user_of(request)
        self.count_message(user)
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        tab: asyncio.Queue[list[Line]] = asyncio.Queue(BACKLOG_MAX)
        self.tabs.setdefault(user, set()).add(tab)
        try:
            await self.agents.recap(user)
            # A tab that has fallen behind is cut off. It reconnects, and gets a recap.
            while not tab.full():
                try:
                    async with asyncio.timeout(KEEP_ALIVE_SECONDS):
                        event = f"data: {json.dumps(await tab.get())}\n\n"
                except TimeoutError:
                    event = ":\n\n"
                await response.write(event.encode())
        except (ConnectionError, Unavailable):
            pass
        finally:
            self.tabs[user].discard(tab)
            if not self.tabs[user]:
                del self.tabs[user]
        return response
