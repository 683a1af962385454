"""Joins the chat channels to the agents. It stores nothing: conversations are beliefs."""

import argparse
import asyncio
import hmac
import os
from urllib.parse import urlsplit

import aiohttp
from aiohttp import web

from agents import Agents, Unavailable
from telegram import Telegram
from webchat import WebChat


async def listen(app: web.Application, url: str) -> None:
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, urlsplit(url).hostname, urlsplit(url).port, backlog=4096).start()


async def serve(page_url: str) -> None:
    token = os.environ["TENET_TOKEN"]
    async with aiohttp.ClientSession() as to_agents, aiohttp.ClientSession() as to_telegram:
        agents = Agents(to_agents, os.environ["TENET_URL"], token)
        page = WebChat(agents)
        # A user's name starts with the letter of their channel.
        channels: dict[str, WebChat | Telegram] = {"w": page}
        bot = None
        if bot_token := os.environ.get("TELEGRAM_TOKEN"):
            url = os.environ.get("TELEGRAM_URL", "https://api.telegram.org")
            channels["t"] = bot = Telegram(agents, to_telegram, url, bot_token)

        async def show(request: web.Request) -> web.Response:
            given = request.headers.get("Authorization", "").encode(errors="replace")
            if not hmac.compare_digest(given, f"Bearer {token}".encode()):
                raise web.HTTPUnauthorized
            body = await request.json()
            try:
                await channels[body["user"][0]].show(body["user"], body["lines"])
            except (Unavailable, KeyError):
                raise web.HTTPServiceUnavailable
            return web.json_response({})

        from_agents = web.Application(client_max_size=16 << 20)
        from_agents.add_routes([web.post("/lines", show)])
        await listen(from_agents, os.environ["CHAT_URL"])
        await listen(page.app, page_url)
        await (bot.listen() if bot else asyncio.Event().wait())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", help="where to serve the page")
    asyncio.run(serve(parser.parse_args().url))
