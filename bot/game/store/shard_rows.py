"""Restoring the table of shards, without which no clock can run."""

from collections.abc import Sequence

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db.schema import shards
from bot.db.soundness import fault, named, report, salvaged

_MOST_SHARDS = 100_000


def is_whole(keys: Sequence[Sequence[object]]) -> bool:
    """Whether rows, which begin with their count and their id, are one for each shard."""
    return [tuple(key[:2]) for key in keys] == [(len(keys), n) for n in range(len(keys) or 1)]


async def restore(connection: AsyncConnection) -> None:
    """Write one good row for each shard. They hold only what the process counts for itself.

    A playable time that is lost becomes 0, and is then taken from the shard's latest clock.
    """
    found = await connection.execute(select(shards).order_by(shards.c.shard_id).with_for_update())
    old = [salvaged(shards, named(shards, row)) for row in found]
    if not is_whole([[*row.values()] for row in old]):
        report(fault(shards, {}, ["shard_count", "shard_id"]))
    counts = {row["shard_count"] for row in old}
    count = counts.pop() if len(counts) == 1 and len(old) > 1 else len(old) or 1
    count = min(count, _MOST_SHARDS)
    by_id = {row["shard_id"]: row for row in old}
    lost = {"owner": None, "beat_at": 0, "played": 0}
    new = [{**by_id.get(n, lost), "shard_count": count, "shard_id": n} for n in range(count)]
    await connection.execute(delete(shards))
    await connection.execute(insert(shards), new)
