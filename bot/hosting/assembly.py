"""Building the bot from its parts."""

from random import Random, SystemRandom

from bot.front import connection
from bot.front.client import Patchwork, ShardedPatchwork
from bot.front.discords_date import DiscordsDate
from bot.front.wall_clock import WallClock
from bot.hosting.opening import HostedServices
from bot.settings import Settings


def build(settings: Settings, random: Random | None = None) -> Patchwork:
    """The unconnected client. It opens its database when it logs in."""
    connection.use_addresses(settings)
    random = random or SystemRandom()
    now = WallClock()
    date = DiscordsDate()
    trace = now.listener()
    trace.on_request_end.append(date.hear)
    services = HostedServices(settings, now, date, random)
    if settings.shard_count is None:
        return Patchwork(services, settings.engine_workers, random, http_trace=trace)
    ids = list(settings.shard_ids) if settings.shard_ids else None
    return ShardedPatchwork(
        services,
        settings.engine_workers,
        random,
        shard_count=settings.shard_count,
        shard_ids=ids,
        http_trace=trace,
    )
