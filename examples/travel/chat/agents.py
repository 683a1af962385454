"""The way in to the agents, through `tenet serve`."""

import asyncio
import time
from typing import Any

import aiohttp

TEXT_MAX = 500
# Long enough for the agents to be restarted.
PATIENCE_SECONDS = 60

Line = dict[str, Any]


class Refused(Exception):
    """The message will never be taken."""


class Unavailable(Exception):
    """The message may be sent again, under the same id."""


class Agents:
    def __init__(self, session: aiohttp.ClientSession, url: str, token: str) -> None:
        self.session = session
        self.url = url
        self.token = token

    async def hear(self, user: str, message: str, text: str) -> None:
        """Returns once the message is on disk. The same id again does nothing."""
        if not 0 < len(text.strip()) <= TEXT_MAX:
            raise Refused(f"A message has 1 to {TEXT_MAX} characters.")
        await self.set_goal(user, "hear", {"message": message, "text": text.strip()},
                            key=f"{user}-{message}")

    async def recap(self, user: str) -> None:
        await self.set_goal(user, "recap", {})

    async def set_goal(self, user: str, name: str, arguments: dict[str, str],
                       key: str = "") -> None:
        goal = {"name": name, "arguments": arguments}
        status = await self.post(f"/agents/chat_{user}/goals", goal, key)
        if status == 404:
            await self.post("/agents/reception/goals?wait=30",
                            {"name": "enrol", "arguments": {"user": user}})
            status = await self.post(f"/agents/chat_{user}/goals", goal, key)
        if status in (400, 422):
            raise Refused("That message cannot be read.")
        if status >= 300:
            raise Unavailable

    async def post(self, path: str, body: Any, key: str = "") -> int:
        headers = {"Authorization": f"Bearer {self.token}"}
        if key:
            headers["Idempotency-Key"] = key
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            try:
                async with self.session.post(self.url + path, json=body, headers=headers) as reply:
                    await reply.read()
                    if reply.status not in (429, 503):
                        return reply.status
            except (aiohttp.ClientError, asyncio.TimeoutError):
                pass
            await asyncio.sleep(0.2)
        raise Unavailable
