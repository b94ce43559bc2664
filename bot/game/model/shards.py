"""Discord's shards, by which processes divide the work."""

from typing import NamedTuple


class Shards(NamedTuple):
    total: int = 1
    ids: tuple[int, ...] = (0,)

    def of(self, shard_key: int) -> int:
        return (shard_key >> 22) % self.total

    def only(self, shard: int) -> "Shards":
        return Shards(self.total, (shard,))

    def has(self, shard_key: int) -> bool:
        return self.of(shard_key) in self.ids
