"""Keeping the bot connected to Discord, and closing it cleanly on SIGTERM."""

import asyncio
import gc
import logging
import os
import signal
import sys
import threading
from contextlib import suppress

import discord

import renderers
from bot.front.client import Patchwork, build
from bot.hosting import troubles
from bot.hosting.cautions import cautions
from bot.hosting.monitor import monitoring
from bot.settings import BadSettings, Settings

if sys.platform == "win32":
    from asyncio import run as _run
else:
    from uvloop import run as _run

log = logging.getLogger(__name__)

# Of the day's logins, those kept back for a running bot's reconnections.
_SPARE_LOGINS = 50


def serve(settings: Settings, token: str, told_to_stop: threading.Event) -> int:
    client = build(settings)
    for caution in cautions(settings, client.club.store.database.path, os.environ):
        log.critical("%s", caution)
    try:
        _run(_serve(client, settings, token, told_to_stop))
    except troubles.FAULTS as error:
        print(troubles.explained(error), file=sys.stderr)
        return 1
    log.info("Closed cleanly")
    return 0


async def _serve(
    client: Patchwork, settings: Settings, token: str, told_to_stop: threading.Event
) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        # Windows has no such handlers; there Ctrl+C cancels this task instead.
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    if told_to_stop.is_set():
        return
    # What the imports made lives for good, and scanning it would lengthen every full collection.
    gc.freeze()
    # One tap makes thousands of short-lived objects, which the default would scan several times.
    gc.set_threshold(20_000)
    async with monitoring(client, settings), client:
        playing = asyncio.create_task(_play(client, settings, token))
        stopping = asyncio.create_task(stop.wait())
        await asyncio.wait((playing, stopping), return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        if playing.done():
            playing.result()
        elif not client.is_ready():
            playing.cancel()
            await asyncio.wait([playing])
    playing.cancel()
    await asyncio.gather(playing, return_exceptions=True)


async def _play(client: Patchwork, settings: Settings, token: str) -> None:
    await client.login(token)
    # Sprites are sewn while the bot connects, so that the first game doesn't wait for them.
    threading.Thread(target=renderers.warm, args=renderers.THEMES[:1], daemon=True).start()
    await _pace_logins(client, len(settings.shard_ids or ()) or settings.shard_count or 1)
    try:
        await client.connect()
    except AttributeError:
        # discord.py's retry trips over the missing socket when its first connection fails.
        if client.ws is None and not isinstance(client, discord.AutoShardedClient):
            raise BadSettings(troubles.NO_GATEWAY) from None
        raise


async def _pace_logins(client: Patchwork, shards: int) -> None:
    """Slow a crash loop down, since Discord resets the token of a bot that logs in too often."""
    try:
        *_, limit = await client.http.get_bot_gateway()
        left, total, renewed_in = limit["remaining"], limit["total"], limit["reset_after"] / 1000
    except (*troubles.FAULTS, discord.GatewayNotFound, KeyError):
        return  # a proxy may not pass this on
    if left < total / 2:
        wait = renewed_in / max(1, (left - _SPARE_LOGINS) // shards)
        log.warning(
            "Only %d of today's %d logins are left, so the bot waits %.0f s. Is it crashing?",
            left,
            total,
            wait,
        )
        await asyncio.sleep(wait)
