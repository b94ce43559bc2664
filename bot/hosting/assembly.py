"""Building the bot from its parts."""

from random import Random, SystemRandom

from bot.front import connection
from bot.front.client import Patchwork, ShardedPatchwork
from bot.front.wall_clock import WallClock
from bot.services import Services
from bot.settings import Settings
from bot.store import Store
from bot.store.database import Database


def build(settings: Settings, random: Random | None = None) -> Patchwork:
    """The unconnected client. It opens its database when it logs in."""
    connection.use_addresses(settings)
    random = random or SystemRandom()
    store = Store(Database(settings.database_url))
    now = WallClock()
    services = Services(store, now, random, has_queue=settings.public_queue)
    if settings.shard_count is None:
        return Patchwork(services, settings.engine_workers, random, http_trace=now.listener())
    ids = list(settings.shard_ids) if settings.shard_ids else None
    return ShardedPatchwork(
        services,
        settings.engine_workers,
        random,
        shard_count=settings.shard_count,
        shard_ids=ids,
        http_trace=now.listener(),
    )
