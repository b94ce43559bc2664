"""Forgetting a person, and what is left to do afterwards."""

import logging
import math
from collections.abc import Callable
from dataclasses import dataclass

from bot.db.errors import Conflict, Unavailable
from bot.db.notes import REBUILD
from bot.game.model.game import Game
from bot.game.model.outbox import Change
from bot.game.model.pace import HOUR, MINUTE
from bot.game.model.playable_time import Now
from bot.game.services.games import Games
from bot.game.services.preferences import PreferenceCache
from bot.game.services.writer import ATTEMPTS, Writer
from bot.game.store import Store

log = logging.getLogger(__name__)

REBUILD_EVERY = 30 * MINUTE  # at most, since every move waits for it


@dataclass
class Forgetting:
    _store: Store
    _games: Games
    _writer: Writer
    _preferences: PreferenceCache
    _now: Callable[[], float]

    def __post_init__(self) -> None:
        self._names: set[tuple[int, int]] = set()
        self._pruned_at = self._rebuilt_at = -math.inf
        self.unwiped = True  # the last process may have died before it could

    async def forget(self, user: int) -> list[Change]:
        """Remove a person everywhere. Returns the games that this ends and others still see."""

        def leave(game: Game, now: Now) -> Game:
            seat = game.seat_of(user)
            return game if game.outcome or seat is None else game.given_up(seat, now)

        ended = []
        async with self._writer.as_person(user):
            await self._store.people.drop_turns_without_a_game()
            for _ in range(ATTEMPTS):
                for game_id in await self._store.games.open_for(user):
                    ended.append(await self._writer.change(game_id, leave))
                try:
                    await self._store.people.forget(user, self._now())
                except Conflict:
                    continue  # someone has challenged them meanwhile
                self.unwiped = True
                self._games.outdate()
                await self._preferences.refresh(user)
                return [c for c in ended if c.game.scope.server or all(c.game.users)]
        raise Unavailable("new challenges kept coming")

    async def tidy(self) -> None:
        """Wipe deleted rows from the database's files, and drop the marks that have served."""
        if abs(self._now() - self._pruned_at) > HOUR:
            await self._store.marks.prune(self._now())
            for hooks in self._store.hooks:
                await hooks.prune(self._now())
            self._pruned_at = self._now()
        if self.unwiped:
            self.unwiped = False  # first, since someone else may be forgotten meanwhile
            wiped = False
            try:
                wiped = await self._rebuild() & await self._store.database.wipe()
            finally:
                self.unwiped = self.unwiped or not wiped

    async def _rebuild(self) -> bool:
        """Returns whether none is owed any more."""
        if self._store.database.shared or (owed := await self._store.notes.get(REBUILD)) is None:
            return True
        if self._now() - self._rebuilt_at < REBUILD_EVERY:
            return False
        self._rebuilt_at = self._now()
        try:
            await self._store.database.rebuild()
        except Unavailable as error:
            log.error("a forgotten id may stay in the database until it can be rebuilt: %s", error)
            return False
        await self._store.notes.drop(REBUILD, owed)
        return True

    async def news(self) -> Callable[[int], bool] | None:
        """If any process has forgotten people since the last call, return a test for their ids."""
        if not self._store.database.shared:
            return None
        names = await self._store.marks.names()
        if not (fresh := {mark for mark, _ in names - self._names}):
            return None
        mark_of = await self._store.marks.marker()
        self._names = names
        return lambda user: mark_of(user) in fresh
