"""Keeping the bot connected to Discord, and closing it cleanly on SIGTERM."""

import asyncio
import gc
import logging
import os
import signal
import sys
import threading
from contextlib import AsyncExitStack, suppress

import renderers
from bot.db import addresses
from bot.front.gateway import connection
from bot.front.gateway.client import Patchwork
from bot.front.transport import startup_errors
from bot.hosting import attendance, logs, startup_checks
from bot.hosting.assembly import build
from bot.hosting.backup_schedule import BackupSchedule
from bot.hosting.monitor import monitoring
from bot.hosting.settings import Settings

if sys.platform == "win32":
    from bot.db.loop import run as _run
else:
    from uvloop import run as _run

log = logging.getLogger(__name__)

# Drawing all sprites ahead takes a second of CPU. Connecting, and posts that are owed, go first.
_WARM_AFTER = 15.0


def serve(settings: Settings, token: str, told_to_stop: threading.Event) -> int:
    startup_checks.refuse(settings, addresses.parse(settings.database_url).path, os.environ)
    client = build(settings)
    try:
        _run(_serve(client, settings, token, told_to_stop))
    except startup_errors.FAULTS as error:
        print(logs.discreet(startup_errors.explained(error), token), file=sys.stderr)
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
    async with AsyncExitStack() as until_closed, monitoring(client, settings), client:
        playing = asyncio.create_task(_play(client, settings, token, until_closed))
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


async def _play(
    client: Patchwork, settings: Settings, token: str, until_closed: AsyncExitStack
) -> None:
    await client.login(token)
    presence = await until_closed.enter_async_context(attendance.attending(settings))
    workers = client.app.runtime.workers
    workers.compile_ahead()
    warming = threading.Thread(target=renderers.warm, args=renderers.THEMES[:1], daemon=True)
    asyncio.get_running_loop().call_later(_WARM_AFTER, warming.start)
    jobs = [connection.connect(client)]
    if presence is not None:
        jobs.append(attendance.stay(presence))
    if 0 in client.app.platform.own_shards.ids:
        schedule = BackupSchedule(settings, client.application_id or 0)
        # A backup's process waits for the first compilation, since both would need more memory.
        jobs.append(schedule.run(is_busy=lambda: workers.compiling))
    await _until_one_ends([asyncio.create_task(job) for job in jobs])


async def _until_one_ends(tasks: list[asyncio.Task[None]]) -> None:
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        ended.pop().result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
