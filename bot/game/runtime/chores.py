"""Running the scheduler's jobs apart, so that one that fails holds up no other."""

import logging
from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeVar

from bot.db.errors import Unavailable
from bot.game.model.pace import MINUTE
from bot.game.model.playable_time import QUICK_BEAT
from bot.game.model.shards import Shards

log = logging.getLogger(__name__)
T = TypeVar("T")

_LONGEST_REST = 10 * MINUTE


class _Rest(NamedTuple):
    since: float
    seconds: float


class Chores:
    """One that fails rests, each time for twice as long, and is logged once until it works."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._rests: dict[Callable[[Shards], object], _Rest] = {}

    @property
    def failing(self) -> bool:
        return bool(self._rests)

    async def run(self, chore: Callable[[Shards], Awaitable[T]], shards: Shards) -> T | None:
        """A first `Unavailable` is raised, as the whole database's.

        Each tick begins with a write, so a second one in a row is the chore's own.
        """
        rest = self._rests.get(chore)
        if rest and 0 <= self._now() - rest.since < rest.seconds:
            return None
        try:
            result = await chore(shards)
        except Exception as error:
            if rest is None and isinstance(error, Unavailable):
                self._rests[chore] = _Rest(self._now(), 0)
                raise
            if rest is None or not rest.seconds:
                log.exception("a chore failed, and will be tried again; the others go on")
            seconds = min(2 * rest.seconds, _LONGEST_REST) if rest else 0
            self._rests[chore] = _Rest(self._now(), max(QUICK_BEAT, seconds))
            return None
        self._rests.pop(chore, None)
        return result
