"""Telling the ids of this database from the same ids of one that was lost.

A new database, or a backup, gives out again the ids that came after it, and old controls still
carry them. But a message from before a start can't mean anything that was made after that start.
Both dates are by Discord's clock, so the host's may be wrong.

If a backup then replaces that new database, the restore notes which ids both had given out.
"""

from bisect import bisect_right
from collections.abc import Mapping

from bot.game.store import Store
from bot.game.store.starts import BotStart, Overlap

_ROUNDING = 0.001  # a message's date has whole milliseconds


class Starts:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._starts: list[BotStart] = []
        self._overlaps: list[Overlap] = []

    async def note(self, at: float) -> None:
        """Call it before this process makes or shows anything."""
        self._starts, self._overlaps = await self._store.starts.add(at - _ROUNDING)

    def are_lost(self, ids: Mapping[str, int], written_at: float) -> bool:
        """Say it of the ids, by table, on a message that was last written at this date."""
        for overlap in self._overlaps:
            in_its_time = overlap.since <= written_at < overlap.until
            if in_its_time and overlap.first <= ids.get(overlap.table, 0) <= overlap.last:
                return True
        after = bisect_right(self._starts, written_at, key=lambda start: start.at)
        if after == len(self._starts):
            return False
        highest = self._starts[after].highest
        return any(number > highest.get(table, 0) for table, number in ids.items())
