"""People's preferences, which every move reads."""

from cachetools import Cache, LRUCache, TTLCache

from bot.game.model.pace import MINUTE
from bot.game.model.settings import Preferences
from bot.game.store import Store

_DEFAULT = Preferences()


class PreferenceCache:
    """Keeps them in memory, unless another process could change them."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._known: Cache[int, Preferences] = (
            TTLCache(10_000, MINUTE) if store.database.shared else LRUCache(10_000)
        )

    async def of(self, user: int | None) -> Preferences:
        if user is None:
            return _DEFAULT
        if self._store.database.shared:
            return await self.refresh(user)
        if user not in self._known:
            return self._known.setdefault(user, await self._store.people.preferences(user))
        return self._known[user]

    def at_hand(self, user: int) -> Preferences | None:
        """Without a query. They may be a minute behind another process."""
        return self._known.get(user)

    async def refresh(self, user: int) -> Preferences:
        self._known[user] = found = await self._store.people.preferences(user)
        return found
