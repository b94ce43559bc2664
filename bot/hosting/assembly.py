"""Building the bot from its parts."""

from functools import partial
from random import Random, SystemRandom

import aiohttp

from bot.db.database import Database
from bot.front.app import Setup
from bot.front.gateway import connection
from bot.front.gateway.client import Patchwork, ShardedPatchwork
from bot.front.transport.wall_clock import WallClock
from bot.hosting import board_address, features
from bot.hosting.opening import open_database
from bot.hosting.settings import Settings


def build(
    settings: Settings, random: Random | None = None, *, one_browser: bool = False
) -> Patchwork:
    """The unconnected client. It opens its database when it logs in."""
    connection.use_addresses(settings.discord_api_url, settings.discord_gateway_url)
    now = WallClock()
    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(now.answered)
    setup = Setup(
        store=features.store_on(Database(settings.database_url)),
        features=features.load(),
        now=now,
        random=random or SystemRandom(),
        workers=settings.engine_workers,
        has_queue=settings.public_queue,
        site=board_address.site(settings, one_browser=one_browser),
        open=partial(open_database, settings, now),
    )
    if settings.shard_count is None:
        return Patchwork(setup, http_trace=trace)
    ids = list(settings.shard_ids) if settings.shard_ids else None
    return ShardedPatchwork(
        setup, shard_count=settings.shard_count, shard_ids=ids, http_trace=trace
    )
