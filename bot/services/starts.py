"""Telling the ids of this database from the same ids of one that was lost.

A new database, or a backup, gives out again the ids that came after it, and old controls still
carry them. But a message from before a start can't mean anything that was made after that start.
Both dates are by Discord's clock, so the host's may be wrong.

If a backup then replaces that new database, the restore notes which ids both had given out.
"""

from bisect import bisect_right

from bot.model.refusals import Refusal, Why
from bot.store import Store
from bot.store.starts import Overlap, Start

_ROUNDING = 0.001  # a message's date has whole milliseconds


class Starts:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._starts: list[Start] = []
        self._overlaps: list[Overlap] = []

    async def note(self, at: float) -> None:
        """Call it before this process makes or shows anything."""
        self._starts, self._overlaps = await self._store.starts.add(at - _ROUNDING)

    def check(self, written_at: float, *, game: int = 0, event: int = 0, upload: int = 0) -> None:
        """Refuse the ids on a message that was last written at this date, if they are lost ones."""
        for overlap in self._overlaps:
            number = game if overlap.kind == "game" else event
            in_its_time = overlap.since <= written_at < overlap.until
            if in_its_time and overlap.first <= number <= overlap.last:
                raise Refusal(Why.LOST)
        after = bisect_right(self._starts, written_at, key=lambda start: start.at)
        if after == len(self._starts):
            return
        start = self._starts[after]
        if upload > start.upload:
            raise Refusal(Why.RECORD_GONE)
        if game > start.game or event > start.event:
            raise Refusal(Why.LOST)
