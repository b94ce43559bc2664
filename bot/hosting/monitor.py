"""The optional /health and /metrics endpoints."""

import asyncio
import errno
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client.aiohttp import make_aiohttp_handler

from bot import metrics
from bot.db.errors import Unavailable
from bot.front.gateway.client import Patchwork
from bot.hosting.settings import BadSettings, Settings

log = logging.getLogger(__name__)

_PATIENCE = 3.0
_LAG_EVERY = 0.25


@asynccontextmanager
async def monitoring(client: Patchwork, settings: Settings) -> AsyncIterator[None]:
    """Serve the endpoints meanwhile, if MONITOR_PORT is set. Raises `BadSettings`."""
    host = settings.monitor_host
    port = settings.monitor_port
    if port is None:
        yield
        return

    async def health(_: web.Request) -> web.Response:
        app = client.app
        signs = app.platform.signs_of_life
        gateway = client.is_ready() and signs.all_connected and not app.tasks.closing
        # Before the bot has opened its database, a query could create or touch the file.
        database = client.is_ready() and await _database_answers(client)
        parts = {"gateway": gateway, "database": database}
        # These are named only while they fail.
        failing = {"api": signs.api_down, "scheduler": app.scheduler.stalled}
        parts |= {name: False for name, fails in failing.items() if fails}
        return web.json_response(parts, status=200 if all(parts.values()) else 503)

    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/metrics", make_aiohttp_handler())])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    measuring = asyncio.create_task(_measure_lag())
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except (OSError, UnicodeError) as error:
            if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
                trouble = f"MONITOR_PORT {port} is in use; give each process a free port."
            else:
                trouble = f"Can't listen on {host} ({error}); change MONITOR_HOST or MONITOR_PORT."
            raise BadSettings(trouble) from None
        log.info("Serving /health and /metrics on %s, port %d", host, port)
        yield
    finally:
        measuring.cancel()
        await runner.cleanup()


async def _measure_lag() -> None:
    while True:
        due = time.perf_counter() + _LAG_EVERY
        await asyncio.sleep(_LAG_EVERY)
        metrics.LOOP_LAG.observe(max(0, time.perf_counter() - due))


async def _database_answers(client: Patchwork) -> bool:
    async def ask() -> bool:
        try:
            await client.app.services.store.notes.get("health")
        except Unavailable:
            return False
        return True

    # Left to the driver's own time limit, because cancelling would wait for a frozen server.
    try:
        return await asyncio.wait_for(asyncio.shield(ask()), _PATIENCE)
    except TimeoutError:
        return False
