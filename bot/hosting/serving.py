"""Keeping the bot connected to Discord, and closing it cleanly on SIGTERM."""

import asyncio
import gc
import logging
import os
import signal
import sys
import threading
from contextlib import suppress

import renderers
from bot.front import connection, troubles
from bot.front.client import Patchwork
from bot.hosting import logs
from bot.hosting.assembly import build
from bot.hosting.backup_schedule import keep_backing_up
from bot.hosting.cautions import cautions
from bot.hosting.monitor import monitoring
from bot.settings import Settings
from bot.store import addresses

if sys.platform == "win32":
    from bot.store.loop import run as _run
else:
    from uvloop import run as _run

log = logging.getLogger(__name__)

# Drawing all sprites ahead takes a second of CPU. Connecting, and posts that are owed, go first.
_WARM_AFTER = 15.0


def serve(settings: Settings, token: str, told_to_stop: threading.Event) -> int:
    client = build(settings)
    for caution in cautions(settings, addresses.parse(settings.database_url).path, os.environ):
        log.critical("%s", caution)
    try:
        _run(_serve(client, settings, token, told_to_stop))
    except troubles.FAULTS as error:
        print(logs.discreet(troubles.explained(error), token), file=sys.stderr)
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
    client.app.runtime.workers.compile_ahead()
    warming = threading.Thread(target=renderers.warm, args=renderers.THEMES[:1], daemon=True)
    asyncio.get_running_loop().call_later(_WARM_AFTER, warming.start)
    folder, workers = settings.backup_folder, client.app.runtime.workers
    if folder is None or 0 not in client.app.platform.own_shards.ids:
        return await connection.connect(client)
    # It waits for the first compilation, since both at once would need more memory.
    backups = asyncio.create_task(keep_backing_up(settings, folder, lambda: workers.compiling))
    try:
        await connection.connect(client)
    finally:
        backups.cancel()
        await asyncio.wait([backups])
