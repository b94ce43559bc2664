"""Running the games' clocks: ringing alarms, and stopping them when players can't use the time."""

import logging
import secrets
from collections.abc import Callable, Collection

from bot.model.clock import Hold
from bot.model.events import Change
from bot.model.game import Game
from bot.model.pace import HOUR, Alarm
from bot.model.posts import Post, StoredGame
from bot.model.refusals import Unavailable
from bot.model.shards import Shards
from bot.services.games import Games
from bot.services.servers import KEEP_REMOVED
from bot.services.writer import Writer
from bot.store import Store

log = logging.getLogger(__name__)


class Clocks:
    def __init__(
        self, store: Store, games: Games, writer: Writer, now: Callable[[], float]
    ) -> None:
        self._store = store
        self._games = games
        self._writer = writer
        self._now = now
        self._process = secrets.token_hex(8)

    async def beat(self, wanted: Shards, *, take_over: Collection[int], was_down: bool) -> Shards:
        """Report this process up, give back any downtime, and return the shards in its care."""
        beat = await self._store.heartbeats.beat(
            wanted, self._process, self._now(), take_over=take_over, was_down=was_down
        )
        if beat.gave_back:
            self._games.outdate()
        return beat.shards

    async def stop(self, since: float | None) -> None:
        """Give up this process's shards. Downtime counts from `since`, or from the last beat."""
        await self._store.heartbeats.release(self._process, since)

    async def next_due(self, shards: Shards) -> tuple[float, float]:
        """When the next alarm is due, and when anything else next is. Infinity is never."""
        return await self._store.schedule.next_due(shards, KEEP_REMOVED)

    async def ring_due(self, shards: Shards, most: int) -> None:
        """Ring the alarms whose time has come. Their events wait their turn with all others."""
        now = self._now()
        for game_id in await self._store.schedule.alarms_due(shards, now, most):
            try:
                change = await self._writer.change(game_id, _rung, unattended=True)
                again = change.game.clock.next_alarm[1] if change.before is change.after else None
            except Unavailable:
                raise
            except Exception:
                # One game that can't be read must not stop the clocks of the others.
                log.exception("game %d: its alarm failed, and is put off for an hour", game_id)
                again = now + HOUR
            if again is not None:
                await self._store.schedule.put_off_alarm(game_id, now, again)

    async def table_failed(self, game_id: int, table: Post, since: float) -> Change:
        """Stop the clock of a game that its mover can't see."""

        def edit(stored: StoredGame, _: float) -> StoredGame:
            return (
                stored.with_game(_held(stored.game, since)) if stored.stops_clock(table) else stored
            )

        return await self._writer.change_with_posts(game_id, edit)

    async def mover_unreachable(self, game_id: int) -> Change:
        """The clock stands still already, and will for a while, so the table is to say why."""
        return await self._writer.change(
            game_id, lambda game, _: game.with_clock(game.clock.stalling())
        )

    async def table_shown(self, game_id: int) -> Change:
        def edit(game: Game, now: float) -> Game:
            clock = game.clock if game.history.damaged else game.clock.released(Hold.TABLE, now)
            return game.with_clock(clock)

        return await self._writer.change(game_id, edit)

    async def warning_failed(self, game_id: int) -> Change:
        return await self._writer.change(
            game_id, lambda game, _: game.with_clock(game.clock.warning_failed()), unattended=True
        )


def _rung(game: Game, now: float) -> Game:
    alarm, at = game.clock.next_alarm
    if game.outcome or at > now:
        return game
    if game.history.damaged and alarm is not Alarm.CLOSE:
        return _held(game, now)
    return game.alarm_rung(now)


def _held(game: Game, since: float) -> Game:
    return game.with_clock(game.clock.held(Hold.TABLE, since)) if game.live else game
