"""`patchwork demo`: the real bot on a simulated Discord, shown in a browser on loopback."""

import asyncio
import importlib.util
import logging
import signal
import socket
import sys
import tempfile
import time
import webbrowser
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from bot.front.transport import permissions
from bot.game.model.intent import Intent
from bot.game.services import Services
from bot.hosting import logs
from bot.hosting.assembly import build
from bot.hosting.settings import Settings
from locales import N_, Voice, speaking, tr
from locales.languages import nearest

# Translators: the page around the demo is in English, so **Viewing as** stays.
_ABOUT = N_(
    "This is a demo, and keeps nothing. With **Viewing as**, above, be Ben to play both seats, or "
    "Admin to set the server up. The page can't open threads or direct messages, and waits while "
    "the computer thinks."
)

_PRINTED = """\
The demo is at {url}
It is the real bot on a simulated Discord. Nothing is kept; Ctrl+C ends it.
To go live, put your bot's token in .env as DISCORD_TOKEN=..., as the README shows."""

# Long enough for a review on a slow machine.
_PATIENCE = 300.0


def demo(*, open_browser: bool, language: str = "en") -> int:
    if not all(map(importlib.util.find_spec, ("simcord", "av", "markdown_it"))):
        print("The demo needs the 'demo' extra: pip install '.[demo]'.", file=sys.stderr)
        return 1
    with tempfile.TemporaryDirectory(prefix="patchwork-demo-") as folder:
        # Nothing is read from the environment or .env.
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        settings = Settings.model_construct(
            database_url=f"sqlite:///{Path(folder) / 'demo.db'}",
            board_url=f"http://127.0.0.1:{port}",
            board_port=port,
        )
        logs.start(settings.model_copy(update={"log_level": "WARNING"}))
        # simcord builds a bare client on import, whose warnings are not about ours.
        logging.getLogger("discord").setLevel(logging.ERROR)
        asyncio.run(_serve(settings, open_browser, language))
    return 0


async def _serve(settings: Settings, open_browser: bool, language: str) -> None:
    import simcord

    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    client = build(settings, one_browser=True)
    client.app.runtime.workers.compile_ahead()
    try:
        async with simcord.run(client, settle_timeout=_PATIENCE, check_errors=False) as env:
            env.backend.bot_user.name = "Patchwork"
            guild = env.create_guild("Quilting club")
            channel = guild.create_text_channel("patchwork")
            # The page can't open a thread, and a game that is refused one stays in the channel.
            env.inject_error("POST", "*/threads", status=403, code=50013, times=None)
            role = guild.create_role("Admins", permissions=permissions.ADMIN)
            players = [guild.add_member(env.create_user(name)) for name in ("Ada", "Ben")]
            admin = guild.add_member(env.create_user("Admin"), roles=[role])
            people = [*players, admin]
            if language != "en":
                await _set_language(client.app.services, guild.id, [p.id for p in people], language)
            with speaking(Voice(nearest(language))):
                about = tr(_ABOUT)
            await admin.send(channel, about)
            await invite(env, guild.id)
            locale = "en-US" if language == "en" else language
            async with env.preview(
                channel, viewers=people, layout="channel", locale=locale
            ) as page:
                print(_PRINTED.format(url=page.url), flush=True)
                if open_browser:
                    await asyncio.to_thread(webbrowser.open, page.url)
                clock = asyncio.create_task(_keep_time(env, page))
                endings = [asyncio.create_task(end) for end in (stop.wait(), page.wait_closed())]
                await asyncio.wait([clock, *endings], return_when=asyncio.FIRST_COMPLETED)
                for task in (clock, *endings):
                    task.cancel()
                with suppress(asyncio.CancelledError):
                    await clock
    finally:
        client.app.runtime.workers.close()
        await client.app.services.close()


async def invite(env: Any, server: int) -> None:
    """simcord's servers come with the bot in them, so it hears of no invitation."""
    with env._bot_scope():
        env.bot.dispatch("guild_join", env.bot.get_guild(server))
    await env.settle()


async def _set_language(services: Services, server: int, people: list[int], code: str) -> None:
    """Through the settings, since every simulated Discord is in English."""
    for user in people:
        await services.members.prefer(user, language=code)
    intent = Intent(people[-1], server, 0)
    await services.servers.change_settings(intent, lambda old: replace(old, language=code))


async def _keep_time(env: Any, page: Any) -> None:
    """Move the simulation's clock with the real one, so that game clocks run."""
    # simcord refuses overlapping operations, so the browser's actions and the clock take turns.
    turn = asyncio.Lock()
    act = page._action
    shown = len(env.http_requests)  # a move on the board makes its requests between two ticks

    async def act_in_turn(*arguments: object) -> object:
        nonlocal shown
        async with turn:
            # Otherwise "in 2 minutes" is counted from the page's last refresh.
            page._advance_presentation_time()
            try:
                return await act(*arguments)
            finally:
                shown = len(env.http_requests)

    page._action = act_in_turn
    last = time.perf_counter()
    while True:
        await asyncio.sleep(1)
        async with turn:
            elapsed = time.perf_counter() - last
            last += elapsed
            await env.advance_time(elapsed)
            unshown = env.http_requests[shown:]
            shown += len(unshown)
            if any(each.method != "GET" for each in unshown):
                await page.refresh()
