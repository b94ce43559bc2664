"""Taking a forgotten person's name out of their games' messages, at a pace that hurts no game."""

from cachetools import LRUCache

from bot.game.model.outbox import OutboxItem
from bot.game.model.pace import DAY, HOUR
from bot.game.model.posts import StoredGame
from bot.game.runtime.platform import Platform, Undelivered
from bot.game.services import Services

# Seconds between two games of one channel. Discord limits the edits of messages that are over an
# hour old, and a refusal holds up the live tables there too.
_EVERY = 1.5
OLD_EVERY = 25.0
_GIVE_UP_AFTER = 30 * DAY


class NameRemoval:
    def __init__(self, services: Services, platform: Platform) -> None:
        self._services = services
        self._platform = platform
        self._free_at: LRUCache[int, float] = LRUCache(1000)  # by channel, as is the next
        self._booked_until: LRUCache[int, float] = LRUCache(1000)
        self._busy: set[int] = set()

    async def serve(self, item: OutboxItem, stored: StoredGame) -> bool:
        """Return whether it is done. If its channel is busy, it is put off until its turn."""
        place = stored.tables[0].place
        channel = place.parent or place.channel
        now = self._services.now()
        gap = OLD_EVERY if now - stored.game.origin.at > HOUR else _EVERY
        if channel in self._busy or now < self._free_at.get(channel, 0):
            turn = max(now + _EVERY, self._booked_until.get(channel, 0))
            self._booked_until[channel] = turn + gap
            await self._services.outbox.put_off(item, turn)
            return False
        self._free_at[channel] = now + 0.9 * gap  # so that the next finds it free, on time
        self._booked_until[channel] = max(now + gap, self._booked_until.get(channel, 0))
        self._busy.add(channel)
        try:
            await self._platform.rewrite_names(stored)
        except Undelivered:
            if now - item.raised_at < _GIVE_UP_AFTER:
                raise
        finally:
            self._busy.discard(channel)
        return True
